package rubus.regress.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.client.Polling;

/// Rubus or PostgreSQL in a process of its own, listening on a free loopback port and on no Unix socket.
public final class ServerProcess implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String UNPRIVILEGED_USER = "nobody";
    private static final Pattern RUBUS_READY = Pattern.compile("jdbc:postgresql://[^/]*:(\\d+)/");
    private static final Pattern POSTGRES_READY = Pattern.compile("port (\\d+)(?s:.*)ready to accept connections");
    /// Long enough for the launcher to build the server first.
    private static final Duration START_LIMIT = Duration.ofMinutes(10);

    private final Process process;
    private final Thread stopAtExit;
    private final Endpoint endpoint;

    /// @param ready what the log holds once the server listens, with the port as its first group
    private ServerProcess(ProcessBuilder command, Path log, Pattern ready, String password) throws IOException {
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        stopAtExit = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        Polling.until(
                START_LIMIT,
                () -> !process.isAlive() || ready.matcher(read(log)).find());
        Matcher line = ready.matcher(read(log));
        if (!line.find()) {
            close();
            throw new IOException("the server did not start:\n" + read(log));
        }
        endpoint = new Endpoint(HOST, Integer.parseInt(line.group(1)), password);
    }

    /// Starts Rubus on the data in `directory/data`, which it creates or recovers.
    ///
    /// @param launcher the command that takes the server's command line
    public static ServerProcess rubus(List<String> launcher, Path directory, String... options) throws IOException {
        ProcessBuilder command = new ProcessBuilder(new ArrayList<>(launcher));
        command.command()
                .addAll(List.of("start", "--data", dataDirectory(directory).toString(), "--port", "0"));
        command.command().addAll(List.of("--listen", HOST, "-c", "unix_socket_directories="));
        command.command().addAll(List.of(options));
        String password = Files.readString(passwordFile(directory));
        command.environment().put("RUBUS_PASSWORD", password);
        return new ServerProcess(command, directory.resolve("log"), RUBUS_READY, password);
    }

    /// Starts PostgreSQL on the data in `directory/data`, which it recovers, or creates with the encoding and collation
    /// that Rubus has.
    public static ServerProcess postgres(Path directory, String... options) throws IOException {
        Path initdb = Path.of(Programs.require("initdb")).toRealPath();
        Path passwordFile = passwordFile(directory);
        String data = dataDirectory(directory).toString();
        List<String> asUser = new ArrayList<>();
        boolean isNew = !Files.exists(dataDirectory(directory));
        if (System.getProperty("user.name").equals("root")) {
            // PostgreSQL refuses to run as root. Unlike su, setpriv becomes the program, so signals reach it.
            if (isNew) {
                Programs.run(List.of("chown", "-R", UNPRIVILEGED_USER, directory.toString()), Map.of());
            }
            String group = Programs.run(List.of("id", "-g", UNPRIVILEGED_USER), Map.of())
                    .strip();
            asUser.addAll(List.of("setpriv", "--reuid", UNPRIVILEGED_USER, "--regid", group, "--clear-groups"));
        }
        List<String> create = new ArrayList<>(asUser);
        create.addAll(List.of(initdb.toString(), "-D", data, "-U", Endpoint.USER, "--pwfile", passwordFile.toString()));
        create.addAll(List.of("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"));
        if (isNew) {
            Programs.run(create, Map.of("TZ", "UTC"));
        }

        ProcessBuilder command = new ProcessBuilder(asUser).directory(directory.toFile());
        command.command().addAll(List.of(initdb.resolveSibling("postgres").toString(), "-D", data, "-h", HOST));
        command.command().addAll(List.of("-p", Integer.toString(freePort()), "-k", ""));
        command.command().addAll(List.of(options));
        return new ServerProcess(command, directory.resolve("log"), POSTGRES_READY, Files.readString(passwordFile));
    }

    public static Path dataDirectory(Path directory) {
        return directory.resolve("data");
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /// Ends the process, and those that it has started, with SIGKILL.
    public void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
        Polling.until(Duration.ofSeconds(1), () -> children.stream().noneMatch(ProcessHandle::isAlive));
    }

    /// Asks the server to stop and waits until it has. PostgreSQL first waits for its clients to leave.
    @Override
    public void close() {
        process.destroy();
        if (!Polling.until(Client.PATIENCE, () -> !process.isAlive())) {
            kill();
        }
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
    }

    private static Path passwordFile(Path directory) throws IOException {
        Path file = directory.resolve("password");
        return Files.exists(file)
                ? file
                : Files.writeString(file, UUID.randomUUID().toString());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static String read(Path log) {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
