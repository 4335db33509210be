package rubus.regress.benchmark;

import java.util.List;

/// The everyday work that does not depend on a table's kind or size.
final class GeneralTasks {
    private GeneralTasks() {}

    static List<Task> all() {
        return List.of();
    }
}
