//! Any file is refused, or opens as a model that can be used and saved.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use pehra::{Classifier, Model};
use pehra_fuzz::mutate::alter;
use pehra_fuzz::promises::assert_shares_are_in_range;
use pehra_fuzz::unsealed::Unsealed;

const POSTS: [&str; 4] = [
    "@dost वो औरत बेवकूफ़ है yaar!! 😀",
    "tum gh*tiya, N1KAMMI h a i ﬁ",
    "இது ஒரு சோதனை",
    "",
];

fuzz_target!(|file: &[u8]| {
    let Ok(model) = Model::from_bytes(file.to_vec()) else {
        return;
    };
    serde_json::to_string(&model.summary()).unwrap();
    Model::from_bytes(model.to_bytes().unwrap()).unwrap();
    // Some faults, such as weights that overflow, show only on use. An error is right for those.
    let results = Classifier::new(model).classify_all(&POSTS);
    results
        .iter()
        .flatten()
        .for_each(assert_shares_are_in_range);
});

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.u8(..8) > 0
        && let Some(mut file) = Unsealed::open(&data[..size])
    {
        alter(&mut file, &mut rng);
        let sealed = file.seal();
        if sealed.len() <= room {
            data[..sealed.len()].copy_from_slice(&sealed);
            return sealed.len();
        }
    }
    fuzzer_mutate(data, size, room)
});
