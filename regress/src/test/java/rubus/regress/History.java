package rubus.regress;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Transactions that read lists and append unique numbers to them, and the anomalies among them.
///
/// A list shows the order of its writers, and a read shows which of them came before it. That gives Adya's graph of
/// dependencies, as in Kingsbury and Alvaro's Elle.
///
/// @param lists what each list holds in the end
record History(List<Committed> transactions, Map<Integer, List<Integer>> lists) {
    enum Level {
        READ_COMMITTED,
        REPEATABLE_READ,
        SERIALIZABLE
    }

    sealed interface Step {}

    record Append(int list, int item) implements Step {}

    record Read(int list, List<Integer> items) implements Step {}

    record Committed(List<Step> steps) {}

    /// Describes something that the level forbids, if there is any.
    Optional<String> anomaly(Level level) {
        Map<Integer, Integer> writers = new HashMap<>();
        for (int transaction = 0; transaction < transactions.size(); transaction++) {
            for (Step step : transactions.get(transaction).steps) {
                if (step instanceof Append append) {
                    writers.put(append.item, transaction);
                }
            }
        }
        List<Integer> stored = lists.values().stream().flatMap(List::stream).toList();
        if (stored.size() != writers.size() || !writers.keySet().equals(Set.copyOf(stored))) {
            return Optional.of("the lists hold %d items, and not the %d that were committed"
                    .formatted(stored.size(), writers.size()));
        }
        Graph graph = new Graph(transactions.size());
        for (List<Integer> items : lists.values()) {
            for (int i = 1; i < items.size(); i++) {
                graph.follows(writers.get(items.get(i - 1)), writers.get(items.get(i)));
            }
        }
        for (int reader = 0; reader < transactions.size(); reader++) {
            if (!addReads(reader, writers, graph)) {
                return Optional.of("a read that no order of writes explains: " + transactions.get(reader));
            }
        }
        List<Committed> entangled =
                graph.entangled(level).stream().limit(4).map(transactions::get).toList();
        return entangled.isEmpty() ? Optional.empty() : Optional.of("a cycle at or before " + entangled);
    }

    /// Returns false if a read is no prefix of its list, or misses the reader's own items.
    private boolean addReads(int reader, Map<Integer, Integer> writers, Graph graph) {
        Map<Integer, Integer> ownLast = new HashMap<>();
        for (Step step : transactions.get(reader).steps) {
            switch (step) {
                case Append(int list, int item) -> ownLast.put(list, item);
                case Read(int list, List<Integer> seen) -> {
                    List<Integer> all = lists.get(list);
                    if (seen.size() > all.size()
                            || !all.subList(0, seen.size()).equals(seen)
                            || (ownLast.containsKey(list) && !seen.contains(ownLast.get(list)))) {
                        return false;
                    }
                    Integer before = seen.isEmpty() ? null : writers.get(seen.getLast());
                    Integer after = seen.size() == all.size() ? null : writers.get(all.get(seen.size()));
                    if (before != null && before != reader && before.equals(after)) {
                        return false;
                    }
                    if (before != null) {
                        graph.follows(before, reader);
                    }
                    if (after != null) {
                        graph.overwrites(reader, after);
                    }
                }
            }
        }
        return true;
    }

    private static final class Graph {
        private final List<Set<Integer>> followers;
        private final List<Set<Integer>> overwriters;

        Graph(int size) {
            followers = Stream.<Set<Integer>>generate(HashSet::new).limit(size).toList();
            overwriters =
                    Stream.<Set<Integer>>generate(HashSet::new).limit(size).toList();
        }

        /// The second read or replaced what the first wrote.
        void follows(int first, int second) {
            if (first != second) {
                followers.get(first).add(second);
            }
        }

        /// The second replaced what the first read.
        void overwrites(int first, int second) {
            if (first != second) {
                overwriters.get(first).add(second);
            }
        }

        /// The transactions that a topological sort leaves over, because they lie on or behind a forbidden cycle.
        List<Integer> entangled(Level level) {
            List<Set<Integer>> edges = IntStream.range(0, followers.size())
                    .mapToObj(node -> successors(node, level))
                    .toList();
            int[] incoming = new int[edges.size()];
            edges.forEach(targets -> targets.forEach(target -> incoming[target]++));
            Deque<Integer> free = new ArrayDeque<>();
            IntStream.range(0, incoming.length)
                    .filter(node -> incoming[node] == 0)
                    .forEach(free::add);
            while (!free.isEmpty()) {
                edges.get(free.pop()).stream()
                        .filter(target -> --incoming[target] == 0)
                        .forEach(free::add);
            }
            return IntStream.range(0, incoming.length)
                    .filter(node -> incoming[node] > 0)
                    .boxed()
                    .toList();
        }

        /// Snapshot isolation permits only the cycles that have two overwrites in a row.
        private Set<Integer> successors(int node, Level level) {
            Set<Integer> successors = new HashSet<>(followers.get(node));
            switch (level) {
                case READ_COMMITTED -> {}
                case REPEATABLE_READ -> followers.get(node).forEach(next -> successors.addAll(overwriters.get(next)));
                case SERIALIZABLE -> successors.addAll(overwriters.get(node));
            }
            return successors;
        }
    }
}
