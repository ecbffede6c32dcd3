//! A model put together from parts: cleaning steps, features, a network and a learner.

pub mod clean;
pub mod embedder;
pub mod features;
pub mod network;
mod post;
pub mod predictor;
pub mod sparse;
pub mod stylistic;
pub mod tagger;
pub mod vectors;

use crate::error::{Error, Result, require};
use crate::model::{Labels, Reading};
use crate::text::Text;
use clean::Step;
use features::{Extractor, Feature};
use network::Network;
pub use post::Post;
use predictor::Predictor;
use sparse::Rows;

/// Bounds the memory that an encoder's states take.
pub const POSTS_AT_ONCE: usize = 16;

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub cleaning: Vec<Step>,
    /// Laid side by side. A network reads only one, token by token.
    pub features: Vec<Feature>,
    pub head: Head,
}

/// What turns features into margins. With neither part, they are a tuned encoder's own margins.
#[derive(Clone, Debug)]
pub struct Head {
    pub network: Option<Network>,
    /// After a network, it takes the network's summary of the post.
    pub predictor: Option<Predictor>,
}

impl Head {
    /// For a head without a network.
    pub fn of_rows(&self, rows: &Rows) -> Vec<Vec<f32>> {
        let margins = rows.iter().map(|row| match &self.predictor {
            Some(predictor) => predictor.margins(row),
            None => (0..rows.columns() as u32).map(|at| row.get(at)).collect(),
        });
        margins.collect()
    }

    pub fn of_sequence(&self, network: &Network, sequence: &[f32]) -> Result<Vec<f32>> {
        let Some(predictor) = &self.predictor else {
            return network.margins_of(sequence);
        };
        let mut rows = Rows::new(network.config().summary_width());
        rows.push((0..).zip(network.summary_of(sequence)?));
        Ok(predictor.margins(rows.row(0)))
    }
}

impl Pipeline {
    /// `posts` holds each post as it was written and as it was normalised.
    pub fn read(
        &self,
        posts: &[(&str, &Text)],
        labels: &Labels,
        extractor: &mut Extractor,
    ) -> Result<Vec<Reading>> {
        let mut readings = Vec::with_capacity(posts.len());
        for originals in posts.chunks(POSTS_AT_ONCE) {
            let clean = |(raw, _): &(_, _)| Post::new(*raw, &self.cleaning);
            let posts: Vec<_> = originals.iter().map(clean).collect();
            let margins = self.margins(&posts, extractor)?;
            for ((post, (_, text)), margins) in posts.iter().zip(originals).zip(margins) {
                if !margins.iter().all(|margin| margin.is_finite()) {
                    return Err(Error::invalid("its weights give a score that is no number"));
                }
                let contest = labels.contest(&margins);
                let evidence = match (&self.head.network, &self.head.predictor) {
                    (None, Some(predictor)) if contest.is_flagged() => {
                        let lead = |feature| {
                            let weight = |label| predictor.weight(feature, label);
                            Some(weight(contest.flagged)? - weight(contest.clear)?)
                        };
                        post.trace(&extractor.attribute(post, lead), text)
                    }
                    _ => Vec::new(),
                };
                readings.push(Reading { margins, evidence });
            }
        }
        Ok(readings)
    }

    fn margins(&self, posts: &[Post], extractor: &mut Extractor) -> Result<Vec<Vec<f32>>> {
        let Some(network) = &self.head.network else {
            return Ok(self.head.of_rows(&extractor.rows(posts)?));
        };
        let sequences = self.features[0].source.sequences(posts)?;
        let margins = |sequence: &_| self.head.of_sequence(network, sequence);
        sequences.iter().map(|own| margins(&own[..])).collect()
    }

    /// Whether the parts fit each other and the labels.
    pub(crate) fn validate(&self, labels: usize) -> Result<()> {
        self.features.iter().try_for_each(Feature::validate)?;
        let mut width: usize = self.features.iter().map(Feature::width).sum();
        if let Some(network) = &self.head.network {
            let fits = matches!(&self.features[..], [only] if only.source.token_width() == Some(network.config().inputs));
            require(
                fits && network.config().labels == labels,
                "the network does not match the features and labels",
            )?;
            width = network.config().summary_width();
        }
        match &self.head.predictor {
            Some(predictor) => predictor.validate(width, labels),
            None => require(
                self.head.network.is_some() || width == labels,
                "the features do not match the labels",
            ),
        }
    }

    pub fn describe(&self) -> String {
        let features: Vec<_> = self.features.iter().map(Feature::describe).collect();
        let network = self.head.network.iter();
        let steps = [features.join(" + ")]
            .into_iter()
            .chain(network.map(|network| network.config().kind.name().to_owned()))
            .chain(self.head.predictor.iter().map(|it| it.name().to_owned()));
        steps.collect::<Vec<_>>().join(", then ")
    }
}
