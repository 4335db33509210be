package rubus.regress.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/// Seeded choices.
final class Dice {
    private final RandomGenerator random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /// Both bounds are included.
    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    String oneOf(String... choices) {
        return choices[below(choices.length)];
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String maybe(int chance, Supplier<String> text) {
        return percent(chance) ? text.get() : "";
    }

    <T> List<T> several(int least, int most, Supplier<T> item) {
        return Stream.generate(item).limit(between(least, most)).toList();
    }

    String list(int least, int most, Supplier<String> item) {
        return String.join(", ", several(least, most, item));
    }
}
