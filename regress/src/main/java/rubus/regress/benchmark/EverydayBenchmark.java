package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Times [TableTasks] and [GeneralTasks] on Rubus and PostgreSQL. A ratio is PostgreSQL's time over Rubus's.
@Command(name = "everyday", description = "Compares loads, changes, maintenance and other daily work with PostgreSQL.")
final class EverydayBenchmark implements Callable<Integer> {
    /// Tasks are warmed up on a table of this size. Up to it they are short, and so get more rounds.
    private static final int SMALL_TABLE = 10_000;

    private static final int SHORT_ROUNDS_FACTOR = 3;
    private static final String OTHER = "other";

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--only", description = "A regular expression that the names of the tasks must contain.")
    Pattern only = Pattern.compile("");

    @Option(names = "--kind", split = ",", description = "The kinds of table.")
    List<String> kinds = List.of("heap", "ao_row", "ao_column", "pax");

    @Option(names = "--rows", split = ",", description = "The sizes of the table.")
    List<Integer> sizes = List.of(SMALL_TABLE, 1_000_000);

    @Option(names = "--warm-up", description = "The number of unmeasured runs of each task, on 10,000 rows.")
    int warmUp = 5;

    @Option(names = "--rounds", description = "The number of measured runs, tripled up to 10,000 rows.")
    int rounds = 3;

    private final Map<String, List<Double>> ratios = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory rubusDirectory = ScratchDirectory.create();
                ScratchDirectory postgresDirectory = ScratchDirectory.create();
                ServerProcess rubus = options.startRubus(rubusDirectory.path());
                ServerProcess postgres = Benchmark.startPostgres(postgresDirectory.path())) {
            try (TaskRace race = new TaskRace(postgres, rubus, kinds, SMALL_TABLE)) {
                List<Task> tasks = prepare(race, SMALL_TABLE);
                warmUp(race, tasks);
                if (sizes.contains(SMALL_TABLE)) {
                    measure(race, "10,000 rows", tasks, kinds, rounds * SHORT_ROUNDS_FACTOR);
                }
            }
            for (int rows : sizes.stream().filter(size -> size != SMALL_TABLE).toList()) {
                try (TaskRace race = new TaskRace(postgres, rubus, kinds, rows)) {
                    int count = rows < SMALL_TABLE ? rounds * SHORT_ROUNDS_FACTOR : rounds;
                    measure(race, "%,d rows".formatted(rows), prepare(race, rows), kinds, count);
                }
            }
            try (TaskRace race = new TaskRace(postgres, rubus, List.of("heap"), SMALL_TABLE)) {
                List<Task> tasks = chosen(GeneralTasks.all());
                warmUp(race, tasks);
                measure(race, "Other work", tasks, List.of(OTHER), rounds);
            }
        }
        if (only.matcher(RecoveryRace.NAME).find()) {
            report(
                    RecoveryRace.NAME,
                    List.of(OTHER),
                    RecoveryRace.run(List.of(Benchmark::startPostgres, options::startRubus), rounds));
        }
        System.out.printf("%nGeometric means, and the lowest ratios%n");
        ratios.forEach((kind, figures) -> System.out.printf(
                "%-10s %6.2f %6.2f%n",
                kind,
                Benchmark.geometricMean(figures.stream().mapToDouble(ratio -> ratio)),
                figures.stream().mapToDouble(ratio -> ratio).min().orElseThrow()));
        return 0;
    }

    private List<Task> chosen(List<Task> tasks) {
        return tasks.stream().filter(task -> only.matcher(task.name()).find()).toList();
    }

    private List<Task> prepare(TaskRace race, int rows) throws IOException, SQLException {
        TableTasks table = new TableTasks(rows);
        List<Task> tasks = chosen(table.all());
        if (!tasks.isEmpty()) {
            for (Contestant server : race.servers()) {
                table.createSource(server);
            }
        }
        return tasks;
    }

    private void warmUp(TaskRace race, List<Task> tasks) throws IOException, SQLException {
        if (warmUp > 0) {
            for (Task task : tasks) {
                race.run(task, warmUp);
            }
        }
    }

    private void measure(TaskRace race, String title, List<Task> tasks, List<String> columns, int count)
            throws IOException, SQLException {
        if (tasks.isEmpty()) {
            return;
        }
        System.out.printf("%n%-26s %13s", title + " (* single)", "PostgreSQL ms");
        columns.forEach(kind -> System.out.printf(" %9s ms ratio", kind));
        System.out.println();
        for (Task task : tasks) {
            report(task.name() + (task.singleRow() ? " *" : ""), columns, race.run(task, count));
        }
    }

    private void report(String name, List<String> columns, double[] millis) {
        System.out.printf("%-26s %,13.1f", name, millis[0]);
        for (int i = 0; i < columns.size(); i++) {
            double ratio = millis[0] / millis[i + 1];
            ratios.computeIfAbsent(columns.get(i), _ -> new ArrayList<>()).add(ratio);
            System.out.printf(" %,12.1f %5.2f", millis[i + 1], ratio);
        }
        System.out.println();
    }
}
