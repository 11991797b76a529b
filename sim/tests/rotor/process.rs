//! Programs that run beside a test.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// It is killed when it is dropped.
pub struct Process(pub Child);

impl Process {
    /// Starts a program as a terminal would. If the tests run under `nohup`, it would otherwise
    /// inherit their deafness to SIGHUP.
    #[allow(unsafe_code)]
    pub fn start(command: &mut Command) -> Self {
        let hear_hangups = || {
            // SAFETY: the default action is valid for every signal.
            unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
            Ok(())
        };
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe { command.pre_exec(hear_hangups) };

        Process(command.spawn().unwrap())
    }

    pub fn signal(&self, name: &str) {
        let kill = Command::new("sh")
            .args(["-c", &format!("kill -s {name} {}", self.0.id())])
            .status();
        assert!(kill.unwrap().success());
    }

    pub fn wait_for_end(&mut self) -> ExitStatus {
        wait_for("the program to end", || {
            self.0.try_wait().unwrap().is_some()
        });
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0
            .kill()
            .and_then(|()| self.0.wait())
            .expect("it is our child");
    }
}

pub fn wait_for(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(
            start.elapsed() < Duration::from_secs(40),
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(30));
    }
}
