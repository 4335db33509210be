package rubus.regress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Gives each target the inputs that once made the server fail, which are in `fuzz/<target>`, and some of its seeds
/// with random changes. `-Dinputs=N` sets how many of those.
final class FuzzTest {
    private static final int INPUTS = Integer.getInteger("inputs", 100);

    static List<String> targets() {
        return Target.ALL.keySet().stream()
                .filter(name -> name.matches(System.getProperty("target", ".*")))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void noInputMakesTheServerFail(String name) throws IOException, SQLException {
        try (Victim server = new Victim()) {
            Target target = Target.ALL.get(name).make(server);
            List<byte[]> inputs = findings(name);
            List<byte[]> seeds = target.seeds();
            Random random = new Random(Integer.getInteger("seed", 1));
            for (int i = 0; i < INPUTS; i++) {
                byte[] seed = seeds.get(random.nextInt(seeds.size()));
                inputs.add(
                        random.nextBoolean()
                                ? changed(seed, random)
                                : spliced(seed, seeds.get(random.nextInt(seeds.size())), random));
            }
            Map<String, String> failures = new TreeMap<>();
            for (byte[] input : inputs) {
                try {
                    server.attack(target, input);
                } catch (AssertionError e) {
                    Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                    String place = Stream.of(cause.getStackTrace())
                            .map(Object::toString)
                            .filter(frame -> frame.startsWith("rubus"))
                            .findFirst()
                            .orElse("");
                    failures.putIfAbsent(place, cause + " for " + keep(name, input));
                }
            }
            assertThat(failures).isEmpty();
        }
    }

    private static List<byte[]> findings(String target) throws IOException {
        Path directory = Path.of("src", "test", "resources", "fuzz", target);
        List<byte[]> inputs = new ArrayList<>();
        if (Files.exists(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.sorted().toList()) {
                    inputs.add(Files.readAllBytes(file));
                }
            }
        }
        return inputs;
    }

    private static byte[] changed(byte[] seed, Random random) {
        byte[] input = seed.clone();
        for (int changes = random.nextInt(4); changes > 0; changes--) {
            input[random.nextInt(input.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : seed[random.nextInt(seed.length)];
        }
        return input;
    }

    /// Replaces a few words by some of another seed's.
    private static byte[] spliced(byte[] seed, byte[] other, Random random) {
        List<String> words = new ArrayList<>(words(seed));
        List<String> replaced = stretch(words, random);
        replaced.clear();
        replaced.addAll(stretch(words(other), random));
        return String.join("", words).getBytes(StandardCharsets.ISO_8859_1);
    }

    private static List<String> words(byte[] seed) {
        return List.of(new String(seed, StandardCharsets.ISO_8859_1).split("(?=[ (),;])", -1));
    }

    private static List<String> stretch(List<String> words, Random random) {
        int first = random.nextInt(words.size());
        return words.subList(first, Math.min(words.size(), first + random.nextInt(4)));
    }

    private static Path keep(String target, byte[] input) throws IOException {
        Path directory = Files.createDirectories(Path.of("target", "fuzz", target));
        return Files.write(directory.resolve("finding-" + Integer.toHexString(Arrays.hashCode(input))), input);
    }
}
