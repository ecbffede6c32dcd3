//! `pehra completions`

use crate::support::{assert_refused, run};

#[test]
fn every_shell_gets_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions {shell}"), &[]);
        assert!(script.contains("check-device") && script.contains("sensitivity"));
    }
    assert_refused("completions csh", &[], "bash, elvish, fish");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_value() {
    let tab = "COMP_WORDS=(pehra classify --format j); COMP_CWORD=3; _pehra pehra j --format";
    let script = format!("{}\n{tab}; echo $COMPREPLY", run("completions bash", &[]));
    let mut bash = std::process::Command::new("bash");
    let output = bash.args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "jsonl\n");
}
