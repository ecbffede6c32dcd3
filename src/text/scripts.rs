//! Which scripts a post is in, and which a model can judge.

use serde::{Deserialize, Serialize};
use unicode_script::Script;

use super::Text;
use super::chars::script_of_char;

/// A script must make up this share of the training letters for a model to have learnt it.
const LEAST_SHARE_OF_LETTERS: f64 = 0.02;

/// The script of the first character that has one, or `Common` for digits, emoji and punctuation.
pub fn script_of(token: &str) -> Script {
    let is_specific =
        |s: &Script| !matches!(s, Script::Common | Script::Inherited | Script::Unknown);
    let mut scripts = token.chars().map(script_of_char);
    scripts.find(is_specific).unwrap_or(Script::Common)
}

/// The scripts that a model was trained to judge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Scripts(Vec<Script>);

impl Scripts {
    /// The scripts in which enough of `posts` is written, most frequent first.
    pub fn of_corpus(posts: &[Text]) -> Self {
        let tally = tally(posts.iter().flat_map(letters_by_word));
        let least = LEAST_SHARE_OF_LETTERS * tally.iter().map(|t| t.1).sum::<usize>() as f64;
        let frequent = tally.into_iter().filter(|t| t.1 as f64 >= least);
        Self(frequent.map(|t| t.0).collect())
    }

    /// `Common` belongs to every set.
    pub fn contains(&self, script: Script) -> bool {
        script == Script::Common || self.0.contains(&script)
    }

    /// Whether at least half of the letters of `post` are in these scripts.
    pub fn cover(&self, post: &Text) -> bool {
        if post
            .tokens()
            .iter()
            .all(|token| self.contains(token.script))
        {
            return true;
        }
        let signed = |(script, letters): (Script, usize)| match self.contains(script) {
            true => letters as isize,
            false => -(letters as isize),
        };
        letters_by_word(post).map(signed).sum::<isize>() >= 0
    }

    /// The share of the words of `post` that each script has. They are equal if it has none.
    pub fn shares(&self, post: &Text) -> Vec<f32> {
        let words_in = |script: &Script| {
            post.tokens()
                .iter()
                .filter(|token| token.script == *script)
                .count() as f32
        };
        let counts: Vec<f32> = self.0.iter().map(words_in).collect();
        let total: f32 = counts.iter().sum();
        let share = |count: &f32| {
            if total > 0.0 {
                count / total
            } else {
                1.0 / counts.len() as f32
            }
        };
        counts.iter().map(share).collect()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|script| script.full_name()).collect()
    }
}

fn letters_by_word(post: &Text) -> impl Iterator<Item = (Script, usize)> {
    let words = post.tokens().iter().zip(post.spellings());
    words
        .filter(|(token, _)| token.script != Script::Common)
        .map(|(token, spelling)| (token.script, spelling.chars().count()))
}

/// Totals by script, largest first.
fn tally(counts: impl Iterator<Item = (Script, usize)>) -> Vec<(Script, usize)> {
    let mut totals: Vec<(Script, usize)> = Vec::new();
    for (script, count) in counts {
        match totals.iter_mut().find(|total| total.0 == script) {
            Some(total) => total.1 += count,
            None => totals.push((script, count)),
        }
    }
    totals.sort_by_key(|total| std::cmp::Reverse(total.1));
    totals
}

impl From<Scripts> for Vec<String> {
    fn from(scripts: Scripts) -> Self {
        scripts.names().into_iter().map(String::from).collect()
    }
}

impl TryFrom<Vec<String>> for Scripts {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let parse =
            |name: &String| Script::from_full_name(name).ok_or(format!("unknown script {name}"));
        names.iter().map(parse).collect::<Result<_, _>>().map(Self)
    }
}
