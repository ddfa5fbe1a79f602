// Loaded into each PowerShell that starts in a session of verify on Windows, before PowerShell itself.
// It keeps the model's commands from running, and records how a marked hook ends.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

public static class StartupHook {
  const int StandardError = -12;

  // A field, so that the file stays open.
  static FileStream errors;

  [DllImport("kernel32.dll")]
  static extern bool SetStdHandle(int which, IntPtr handle);

  public static void Initialize() {
    string line = Environment.CommandLine;
    // A release gives this variable to hooks, and not to the commands of its shell tool.
    if (Environment.GetEnvironmentVariable("CLAUDE_PROJECT_DIR") != null) {
      Match mark = Regex.Match(line, @"<#muster:(hook-\d+)#>");
      if (mark.Success) Record(@"Z:\case\out\" + mark.Groups[1].Value);
      return;
    }
    // This is how a release starts its parser, which it needs in order to match a command against the rules.
    if (Regex.IsMatch(line, @"^\S+ -NoProfile -NonInteractive -NoLogo -EncodedCommand \S+$")) return;
    Console.WriteLine("MUSTER_RAN");
    Environment.Exit(0);
  }

  static void Record(string name) {
    errors = new FileStream(name + ".errors", FileMode.Append, FileAccess.Write, FileShare.ReadWrite | FileShare.Inheritable);
    SetStdHandle(StandardError, errors.SafeFileHandle.DangerousGetHandle());
    AppDomain.CurrentDomain.ProcessExit += (_, _) => File.AppendAllText(name + ".codes", Environment.ExitCode + "\n");
  }
}
