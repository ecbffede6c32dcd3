//! Horizontal bar charts. They are HTML, so that the browser wraps labels in any script to any width.

use indexmap::IndexMap;
use maud::{Markup, html};

/// As many as the style sheet defines.
const COLOURS: usize = 4;

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub source: Source,
}

pub enum Source {
    /// Bars of one series share a colour.
    Ours {
        series: usize,
    },
    Paper,
}

/// Bars under their headings.
pub type Groups<'a> = IndexMap<&'a str, Vec<Bar>>;

#[derive(Clone, Copy)]
pub enum Scale {
    Score,
    Count {
        most: f64,
    },
    /// Logarithmic, between two powers of ten.
    Seconds {
        low: f64,
        high: f64,
    },
}

impl Scale {
    pub fn of_counts(groups: &Groups) -> Self {
        Self::Count {
            most: values(groups).fold(1.0, f64::max),
        }
    }

    pub fn of_seconds(groups: &Groups) -> Self {
        let powers = || values(groups).map(|seconds| seconds.max(0.01).log10());
        Self::Seconds {
            low: powers().fold(1.0, f64::min).ceil() - 1.0,
            high: powers().fold(1.0, f64::max).ceil(),
        }
    }

    fn percent(self, value: f64) -> f64 {
        let share = match self {
            Self::Score => value,
            Self::Count { most } => value / most,
            Self::Seconds { low, high } => (value.log10() - low) / (high - low),
        };
        100.0 * share.clamp(0.0, 1.0)
    }

    fn text(self, value: f64) -> String {
        match self {
            Self::Score => score(value),
            Self::Count { .. } => value.to_string(),
            Self::Seconds { .. } => seconds(value),
        }
    }

    fn ends(self) -> [f64; 2] {
        match self {
            Self::Score => [0.0, 1.0],
            Self::Count { most } => [0.0, most],
            Self::Seconds { low, high } => [low, high].map(|power| 10f64.powi(power as i32)),
        }
    }
}

fn values(groups: &Groups) -> impl Iterator<Item = f64> {
    groups.values().flatten().map(|bar| bar.value)
}

pub fn score(value: f64) -> String {
    if value.is_finite() {
        format!("{value:.3}")
    } else {
        "undefined".into()
    }
}

pub fn seconds(value: f64) -> String {
    match value {
        ..1.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn chart(title: &str, groups: &Groups, scale: Scale) -> Markup {
    let labelled = groups.values().flatten().any(|bar| !bar.label.is_empty());
    html! {
        figure.bars.labelled[labelled] {
            figcaption { (title) }
            @for (heading, bars) in groups {
                .group {
                    b { (heading) }
                    @for bar in bars { (draw(bar, scale)) }
                }
            }
            .bar aria-hidden="true" {
                span {}
                span.axis { @for end in scale.ends() { span { (end) } } }
            }
        }
    }
}

fn draw(bar: &Bar, scale: Scale) -> Markup {
    let paint = match bar.source {
        Source::Ours { series } => format!("series{}", series % COLOURS),
        Source::Paper => "published".into(),
    };
    html! {
        .bar {
            span { (bar.label) }
            span.track {
                span.fill.(paint) style=(format!("width:{:.1}%", scale.percent(bar.value))) {}
                @if let Some([low, high]) = bar.interval.map(|ends| ends.map(|end| scale.percent(end))) {
                    span.whisker style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
                }
            }
            span.value { (scale.text(bar.value)) }
        }
    }
}
