package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/// One job on the list of everyday work. Only its `work` is timed. Its statements may say `{kind}` and `{rows}`.
///
/// @param singleRow whether it deals with one row at a time, which the appended kinds are not built for
/// @param repeatable whether the work can be done again without a new set-up
/// @param check a query whose rows must be the same on both servers after the work, or nothing
record Task(
        String name,
        boolean singleRow,
        boolean repeatable,
        List<String> setUp,
        Work work,
        String check,
        List<String> tearDown) {

    /// What is timed.
    interface Work {
        /// Returns a figure that must be the same on both servers, such as a count or a digest of rows.
        long run(Contestant contestant) throws IOException, SQLException;
    }

    static Task of(String name, Work work) {
        return new Task(name, false, false, List.of(), work, "", List.of());
    }

    static Task of(String name, String sql) {
        return of(name, contestant -> contestant.run(sql));
    }

    /// Adds statements to the set-up.
    Task after(String... statements) {
        List<String> all = Stream.concat(setUp.stream(), Stream.of(statements)).toList();
        return new Task(name, singleRow, repeatable, all, work, check, tearDown);
    }

    Task checkedBy(String query) {
        return new Task(name, singleRow, repeatable, setUp, work, query, tearDown);
    }

    Task undoneBy(String... statements) {
        return new Task(name, singleRow, repeatable, setUp, work, check, List.of(statements));
    }

    Task onSingleRows() {
        return new Task(name, true, repeatable, setUp, work, check, tearDown);
    }

    Task setUpOnce() {
        return new Task(name, singleRow, true, setUp, work, check, tearDown);
    }
}
