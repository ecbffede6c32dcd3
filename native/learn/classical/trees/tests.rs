use super::*;

type Task = (Rows, Vec<usize>);

fn fit_all((rows, truths): &Task, labels: usize) -> [Trees; 3] {
    let forest = ForestSettings {
        trees: 30,
        ..ForestSettings::default()
    };
    let boosting = BoostingSettings {
        rounds: 30,
        ..BoostingSettings::default()
    };
    let all = [
        fit_tree(rows, truths, labels, &TreeSettings::default(), 1),
        fit_forest(rows, truths, labels, &forest, 1),
        fit_boosting(rows, truths, labels, &boosting, 1),
    ];
    for trees in &all {
        trees.validate(rows.columns(), labels).unwrap();
    }
    all
}

fn accuracy(trees: &Trees, (rows, truths): &Task) -> f32 {
    let right = rows.iter().zip(truths).filter(|&(row, &truth)| {
        let margins = trees.margins(row);
        (0..margins.len()).all(|label| label == truth || margins[label] < margins[truth])
    });
    right.count() as f32 / truths.len() as f32
}

fn task(columns: usize, seed: u64, example: impl Fn(&mut Rng) -> (Vec<(u32, f32)>, usize)) -> Task {
    let (mut rows, mut truths, mut rng) = (Rows::new(columns), Vec::new(), Rng::with_seed(seed));
    for _ in 0..900 {
        let (entries, truth) = example(&mut rng);
        rows.push(entries);
        truths.push(truth);
    }
    (rows, truths)
}

fn assert_learnt(
    columns: usize,
    labels: usize,
    example: impl Fn(&mut Rng) -> (Vec<(u32, f32)>, usize),
) {
    let (train, test) = (task(columns, 1, &example), task(columns, 2, &example));
    for (learner, trees) in fit_all(&train, labels).iter().enumerate() {
        let accuracy = accuracy(trees, &test);
        assert!(accuracy > 0.93, "learner {learner}: {accuracy}");
    }
}

fn signed(rng: &mut Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}

/// The sign of a dense column gives label 2, and that of one of twelve rare columns the others.
fn mixed(rng: &mut Rng) -> (Vec<(u32, f32)>, usize) {
    let (dense, rare) = (signed(rng), signed(rng).signum() * (0.5 + rng.f32()));
    let truth = if dense > 0.4 {
        2
    } else {
        usize::from(rare < 0.0)
    };
    (vec![(0, dense), (rng.u32(1..13), rare)], truth)
}

#[test]
fn xor_is_learnt_from_dense_rows() {
    assert_learnt(2, 2, |rng| {
        let (a, b) = (signed(rng), signed(rng));
        (vec![(0, a), (1, b)], usize::from(a * b < 0.0))
    });
}

#[test]
fn xor_is_learnt_from_sparse_rows() {
    // One of twelve pairs of words, each word too rare to be binned.
    assert_learnt(5000, 2, |rng| {
        let (pair, used) = (400 * rng.u32(..12), rng.u32(1..4));
        let words = (0..2).filter(|bit| used >> bit & 1 == 1);
        let entries = words.map(|bit| (pair + bit, 1.0)).collect();
        (entries, usize::from(used != 3))
    });
}

#[test]
fn three_labels_are_learnt_from_dense_sparse_and_mixed_rows() {
    assert_learnt(6, 3, |rng| {
        let entries: Vec<_> = (0..6).map(|at| (at, signed(rng))).collect();
        let truth = usize::from(entries[1].1 > -0.3) + usize::from(entries[4].1 > 0.2);
        (entries, truth)
    });
    assert_learnt(200, 3, |rng| {
        let word = rng.u32(..24);
        let entries = vec![(word, 0.5 + rng.f32()), (rng.u32(24..200), rng.f32())];
        (entries, word as usize % 3)
    });
    assert_learnt(13, 3, mixed);
}

#[test]
fn a_label_may_have_no_rows() {
    assert_learnt(13, 5, mixed);
}

#[test]
fn rows_that_cannot_be_told_apart_go_to_the_majority() {
    let same = task(40, 1, |rng| (vec![(3, 1.0)], usize::from(rng.u8(..4) > 0)));
    for trees in fit_all(&same, 2) {
        let margins = trees.margins(same.0.row(0));
        assert!(margins[1] > margins[0], "{margins:?}");
    }
}

#[test]
fn a_tree_can_be_as_deep_as_the_rows_are_many() {
    let mut rows = Rows::new(2000);
    (0..2000).for_each(|word| rows.push([(word, 1.0)]));
    let task = (rows, (0..2000).map(|row| row % 2).collect::<Vec<_>>());
    let tree = fit_tree(&task.0, &task.1, 2, &TreeSettings::default(), 1);
    assert_eq!(accuracy(&tree, &task), 1.0);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let task = task(13, 1, mixed);
    let fit = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        rmp_serde::to_vec(&pool.unwrap().install(|| fit_all(&task, 3))).unwrap()
    };
    assert!(fit(1) == fit(3));
}

#[test]
fn settings_out_of_range_are_named() {
    let forest = |json| serde_json::from_str::<ForestSettings>(json).unwrap();
    assert!(forest("{}").validate().is_ok());
    let error = forest(r#"{"feature_share": 0}"#).validate().unwrap_err();
    assert!(error.to_string().contains("`feature_share`"));
    let boosting: BoostingSettings = serde_json::from_str(r#"{"l2": -1}"#).unwrap();
    assert!(
        boosting
            .validate()
            .unwrap_err()
            .to_string()
            .contains("`l2`")
    );
}

#[test]
fn a_search_shared_among_threads_finds_the_best_column() {
    for telling in [0, 3500, 6999] {
        let task = task(7000, 1, |rng| {
            let first = rng.u32(..20);
            let entries = (first..7000).step_by(20).map(|at| (at, 0.1 + rng.f32()));
            let entries: Vec<_> = entries.collect();
            let is_marked = entries.iter().any(|&(at, x)| at == telling && x > 0.5);
            (entries, usize::from(is_marked))
        });
        let stump = TreeSettings {
            depth: Some(1),
            ..TreeSettings::default()
        };
        assert_eq!(
            accuracy(&fit_tree(&task.0, &task.1, 2, &stump, 1), &task),
            1.0
        );
    }
}
