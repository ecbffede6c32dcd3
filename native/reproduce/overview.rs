//! What a report says of the data itself: its labels, its categories and its annotators' agreement.

use anyhow::Result;

use super::data::{StudyData, Votes};
use super::study::DataSettings;
use crate::native::data::{Dataset, Table, fleiss_kappa};
use crate::native::device::Backend;
use crate::native::models;
use crate::native::parallel::ClassifierPool;
use crate::native::report::{Agreement, Counts, Report};

pub fn add(report: &mut Report, data: &StudyData, settings: &DataSettings) -> Result<()> {
    let whole = data.whole();
    report.counts.push(Counts {
        title: format!("Labels of {}", whole.name),
        ours: whole
            .labels
            .iter()
            .cloned()
            .zip(whole.label_counts())
            .collect(),
        paper: settings.paper_labels.clone(),
    });
    if !settings.paper_categories.is_empty() {
        report.counts.push(categories(&whole, settings)?);
    }
    let Votes {
        files,
        text_column,
        annotators,
    } = &data.votes;
    for path in files.iter().filter(|_| !annotators.is_empty()) {
        let table = Table::open(path, text_column.as_deref().or(Some("text")))?;
        let (kappa, posts) = fleiss_kappa(table, annotators, &settings.abstentions)?;
        let title = path.file_name().unwrap_or_default().display().to_string();
        report.agreement.push(Agreement {
            title,
            kappa,
            posts,
        });
    }
    Ok(())
}

fn categories(data: &Dataset, settings: &DataSettings) -> Result<Counts> {
    let pool = ClassifierPool::new(models::load(None)?, &Backend::CPU)?;
    let abusive = data
        .examples
        .iter()
        .filter(|example| data.flagged[example.label]);
    let posts: Vec<_> = abusive.map(|example| &example.text).collect();
    let results = pool.classify(&posts, |_, results| Ok(results))?.concat();
    let count = |name: &str| {
        let given = results.iter().flat_map(|result| &result.categories);
        (name.to_owned(), given.filter(|own| &***own == name).count())
    };
    Ok(Counts {
        title: format!(
            "Categories of the {} abusive posts of {}, model-labelled by the built-in model",
            posts.len(),
            data.name
        ),
        ours: pool
            .model()
            .summary()
            .categories
            .into_iter()
            .map(count)
            .collect(),
        paper: settings.paper_categories.clone(),
    })
}
