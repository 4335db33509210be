package rubus.regress.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Pattern;

/// What a server takes of the machine, as Linux's `/proc` tells it.
public final class Usage {
    private static final Duration TICK = Duration.ofMillis(10);
    /// After the program's name in `stat`: user and system ticks, of the process and of its children that have ended.
    private static final int FIRST_TICKS_FIELD = 11;

    private static final int TICKS_FIELDS = 4;
    private static final Pattern RESIDENT_KILOBYTES = Pattern.compile("VmRSS:\\s+(\\d+)");

    private Usage() {}

    /// The processor time used so far, with that of the processes that the server has started.
    public static Duration processorTime(ServerProcess server) throws IOException {
        long ticks = 0;
        for (ProcessHandle child : server.handle().descendants().toList()) {
            try {
                ticks += ticks(child);
            } catch (NoSuchFileException _) {
                // It has ended, so its parent's figure includes it.
            }
        }
        return TICK.multipliedBy(ticks + ticks(server.handle()));
    }

    /// Of the server's own process.
    public static long residentMegabytes(ServerProcess server) throws IOException {
        String status = Files.readString(file(server.handle(), "status"));
        return Long.parseLong(RESIDENT_KILOBYTES
                        .matcher(status)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1))
                >> 10;
    }

    public static int openFiles(ServerProcess server) throws IOException {
        try (var files = Files.list(file(server.handle(), "fd"))) {
            return (int) files.count();
        }
    }

    private static long ticks(ProcessHandle process) throws IOException {
        String stat = Files.readString(file(process, "stat"));
        return Arrays.stream(stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1))
                .skip(FIRST_TICKS_FIELD)
                .limit(TICKS_FIELDS)
                .mapToLong(Long::parseLong)
                .sum();
    }

    private static Path file(ProcessHandle process, String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }
}
