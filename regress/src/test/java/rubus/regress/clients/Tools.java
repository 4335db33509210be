package rubus.regress.clients;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.regress.client.Endpoint;
import rubus.regress.process.Programs;

/// Runs PostgreSQL's client programs against a server.
final class Tools {
    private Tools() {}

    static boolean hasPostgres15() {
        try {
            for (String program : List.of("initdb", "psql", "pg_dump")) {
                if (!Programs.run(List.of(Programs.require(program), "--version"), Map.of())
                        .contains(") 15.")) {
                    return false;
                }
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /// All that a program prints. It must succeed.
    static String run(Endpoint server, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Programs.require(program)));
        command.addAll(List.of(arguments));
        Map<String, String> environment = new HashMap<>(server.environment(null));
        environment.putAll(
                Map.of("PGTZ", "UTC", "PGCLIENTENCODING", "UTF8", "TERM", "dumb", "PSQL_HISTORY", "/dev/null"));
        return Programs.run(command, environment);
    }

    /// What psql prints for a command, with the cells of tables unpadded.
    static String psql(Endpoint server, String database, String command) throws IOException {
        return run(server, "psql", "--no-psqlrc", "--no-align", "--dbname", database, "--command", command);
    }

    static void runFile(Endpoint server, String database, Path file) throws IOException {
        run(
                server,
                "psql",
                "--no-psqlrc",
                "--quiet",
                "--set=ON_ERROR_STOP=1",
                "--dbname",
                database,
                "--file",
                file.toString());
    }
}
