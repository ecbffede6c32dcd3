//! How far annotators agree.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::Table;
use super::label::key;

/// Fleiss' kappa (1971) of the votes in `columns`, and the number of posts with two or more. Posts
/// may differ in their number of votes. A blank cell is no vote, and nor is one of `abstentions`.
pub fn fleiss_kappa(
    table: Table,
    columns: &[String],
    abstentions: &[String],
) -> Result<(f64, usize)> {
    let name = table.name().to_owned();
    let columns = columns
        .iter()
        .map(|column| table.column(column))
        .collect::<Result<Vec<_>>>();
    let columns = columns.with_context(|| format!("cannot find the annotators of {name}"))?;
    let abstentions: Vec<_> = abstentions.iter().map(|cell| key(cell)).collect();
    let (mut shares, mut agreement, mut posts) = (BTreeMap::<_, f64>::new(), 0.0, 0);
    for row in table {
        let cells = row?.cells;
        let mut votes: Vec<_> = columns.iter().map(|&column| key(&cells[column])).collect();
        votes.retain(|vote| !vote.is_empty() && !abstentions.contains(vote));
        if votes.len() < 2 {
            continue;
        }
        votes.sort();
        let total = votes.len() as f64;
        for same in votes.chunk_by(|a, b| a == b) {
            let count = same.len() as f64;
            agreement += count * (count - 1.0) / (total * (total - 1.0));
            *shares.entry(same[0].clone()).or_default() += count / total;
        }
        posts += 1;
    }
    ensure!(
        shares.len() > 1,
        "agreement needs posts with two votes, and votes of two kinds; {name} has none"
    );
    let chance: f64 = shares
        .values()
        .map(|share| (share / posts as f64).powi(2))
        .sum();
    Ok(((agreement / posts as f64 - chance) / (1.0 - chance), posts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example() {
        let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
        let votes = "text,a,b,c\np,1,1.0,1\nq,0,0,0\nr,1,1,0\ns,0,0,1\nalone,1,NL,\n";
        std::fs::write(&file, votes).unwrap();
        let (table, columns) = (
            Table::open(file.path(), None).unwrap(),
            ["a", "b", "c"].map(String::from),
        );
        // Pairs agree in 2/3 of the cases, and would in half by chance.
        let (kappa, posts) = fleiss_kappa(table, &columns, &["NL".into()]).unwrap();
        assert!(
            (kappa - 1.0 / 3.0).abs() < 1e-12 && posts == 4,
            "{kappa} of {posts}"
        );
    }
}
