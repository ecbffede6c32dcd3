//! The settings of every learner but the trees. The defaults are scikit-learn's.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

const MOST_EPOCHS: usize = 100_000;
const MOST_HIDDEN_UNITS: usize = 4096;

/// Declares settings as `name: type = default => check`.
macro_rules! settings {
    ($(#[$about:meta])* $name:ident {
        $($(#[$note:meta])* $field:ident: $kind:ty = $default:expr $(=> $check:expr)?,)+
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$note])* pub $field: $kind,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $name {
            pub(super) fn validate(&self) -> Result<()> {
                $($($check(stringify!($field), self.$field)?;)?)+
                Ok(())
            }
        }
    };
}

settings!(
    /// For the linear SVM and logistic regression.
    CostSettings {
        /// What a mistake costs, against the size of the weights.
        cost: f32 = 1.0 => positive,
        /// Whether rare labels count as much as common ones.
        balanced: bool = false,
    }
);

settings!(KernelSettings {
    cost: f32 = 1.0 => positive,
    balanced: bool = false,
    gamma: Gamma = Gamma::Scale => usable_gamma,
});

settings!(RidgeSettings {
    penalty: f32 = 1.0 => positive,
});

settings!(PerceptronSettings {
    /// An upper bound: training stops once the loss no longer falls.
    epochs: usize = 1000 => up_to(MOST_EPOCHS),
});

settings!(SgdSettings {
    penalty: f32 = 1e-4 => positive,
    epochs: usize = 1000 => up_to(MOST_EPOCHS),
});

settings!(PassiveAggressiveSettings {
    /// The longest step.
    cost: f32 = 1.0 => positive,
    epochs: usize = 1000 => up_to(MOST_EPOCHS),
});

settings!(BayesSettings {
    /// What is added to every count.
    smoothing: f32 = 1.0 => positive,
});

settings!(NeighbourSettings {
    neighbours: usize = 5 => up_to(10_000),
});

settings!(MlpSettings {
    hidden: usize = 100 => up_to(MOST_HIDDEN_UNITS),
    epochs: usize = 200 => up_to(MOST_EPOCHS),
    batch: usize = 200 => up_to(65_536),
    rate: f32 = 1e-3 => positive,
    penalty: f32 = 1e-4 => zero_or_positive,
});

/// How fast the RBF kernel falls with distance: `"scale"` or a number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "\"scale\" or a number")]
pub enum Gamma {
    /// One over the number of columns times the variance of all values.
    Scale,
    #[serde(untagged)]
    Fixed(f32),
}

/// The bounds keep products of settings and row counts well within a float.
fn positive(name: &str, value: f32) -> Result<()> {
    let is_usable = (1e-10..=1e6).contains(&value);
    ensure!(is_usable, "`{name}` must be from 1e-10 to 1e6, not {value}");
    Ok(())
}

fn zero_or_positive(name: &str, value: f32) -> Result<()> {
    let is_usable = (0.0..=1e6).contains(&value);
    ensure!(is_usable, "`{name}` must be from 0 to 1e6, not {value}");
    Ok(())
}

fn up_to(most: usize) -> impl Fn(&str, usize) -> Result<()> {
    move |name, value| {
        let is_usable = (1..=most).contains(&value);
        ensure!(is_usable, "`{name}` must be from 1 to {most}, not {value}");
        Ok(())
    }
}

fn usable_gamma(name: &str, gamma: Gamma) -> Result<()> {
    match gamma {
        Gamma::Scale => Ok(()),
        Gamma::Fixed(value) => positive(name, value),
    }
}
