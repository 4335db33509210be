package rubus.regress.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What Jazzer calls when `bin/fuzz` starts it.
public final class JazzerEntry {
    /// Jazzer runs every seed before it changes any.
    private static final int MOST_SEEDS = 400;

    private static @Nullable Victim server;
    private static @Nullable Target target;

    private JazzerEntry() {}

    /// Takes the name of a target, and the directory to which to add its seeds.
    public static void fuzzerInitialize(String[] arguments) throws IOException, SQLException {
        server = new Victim();
        target = Objects.requireNonNull(Target.ALL.get(arguments[0]), () -> "the targets are " + Target.ALL.keySet())
                .make(server);
        List<byte[]> seeds = new ArrayList<>(target.seeds());
        Collections.shuffle(seeds);
        for (int i = 0; i < Math.min(seeds.size(), MOST_SEEDS); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException, SQLException {
        Objects.requireNonNull(server).attack(Objects.requireNonNull(target), input);
    }

    public static void fuzzerTearDown() throws IOException {
        Objects.requireNonNull(server).close();
    }
}
