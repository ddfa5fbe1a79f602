// Zed starts only a language server that an extension or a built-in adapter names.
use zed_extension_api::{register_extension, Command, Extension, LanguageServerId, Result, Worktree};

struct Muster;

impl Extension for Muster {
    fn new() -> Self {
        Muster
    }

    fn language_server_command(&mut self, _: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        Ok(Command {
            command: worktree.which("muster").ok_or("muster is not on the PATH")?,
            args: vec!["lsp".into()],
            env: worktree.shell_env(),
        })
    }
}

register_extension!(Muster);
