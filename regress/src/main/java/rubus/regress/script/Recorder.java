package rubus.regress.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// The command `bin/record-scripts`: records what a throw-away PostgreSQL answers to scripts.
public final class Recorder {
    private Recorder() {}

    /// Records the scripts that the arguments name, and those in the directories that they name.
    public static void main(String[] arguments) throws IOException, SQLException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess postgres = ServerProcess.postgres(directory.path(), "-c", "fsync=off")) {
            for (String argument : arguments) {
                for (Path file : Script.find(Path.of(argument))) {
                    Script script = Script.read(file);
                    Files.writeString(script.recording(), ScriptRunner.run(script, postgres.endpoint()));
                    System.out.println("recorded " + script.recording());
                }
            }
        }
    }
}
