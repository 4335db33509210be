package rubus.protocol.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static rubus.protocol.connection.RawClient.CLOSED;
import static rubus.protocol.connection.RawClient.VERSION_3_0;
import static rubus.protocol.connection.RawClient.bytes;
import static rubus.protocol.connection.RawClient.message;
import static rubus.protocol.connection.RawClient.untyped;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import rubus.protocol.message.Report;
import rubus.protocol.message.Startup;

@ParameterizedClass
@EnumSource(Transport.class)
@Timeout(60)
final class WireServerTest {
    private static final short NONE = 0;
    private static final short ONE = 1;
    private static final int CONNECTION_LIMIT = 20;
    private static final byte[] SYNC = message('S');
    private static final byte[] STARTUP = untyped(VERSION_3_0, "user", EchoService.USER, "");
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Transport transport;
    private final EchoService service = new EchoService();
    private final List<RawClient> clients = new ArrayList<>();
    private WireServer server;
    private InetSocketAddress tcp;

    @TempDir
    private Path directory;

    WireServerTest(Transport transport) {
        this.transport = transport;
    }

    @BeforeEach
    void start() throws IOException {
        assumeTrue(transport == Transport.NIO || transport == Transport.best());
        server = new WireServer(transport, CONNECTION_LIMIT, Duration.ofMinutes(1), null);
        tcp = serveTcp(server);
        server.listen(directory, 1).serve(service);
    }

    @AfterEach
    void stop() throws IOException {
        if (server != null) {
            server.close();
        }
        for (RawClient client : clients) {
            client.close();
        }
    }

    @Test
    void driverLogsInWithScramAndBindsAParameter() throws SQLException {
        try (var connection = DriverManager.getConnection(url(), EchoService.USER, EchoService.PASSWORD);
                var statement = connection.prepareStatement("?")) {
            statement.setString(1, "héllo");
            var rows = statement.executeQuery();
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString("echo")).isEqualTo("héllo");
        }
    }

    @Test
    void wrongPasswordAndUnknownUserLookAlike() {
        for (var login : Map.of(EchoService.USER, "guess", "nobody", EchoService.PASSWORD)
                .entrySet()) {
            assertThatThrownBy(() -> DriverManager.getConnection(url(), login.getKey(), login.getValue()))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
        }
        assertThat(service.logins).isEmpty();
    }

    @Test
    void noQueryRunsBeforeThePasswordIsChecked() throws IOException {
        assertThat(stranger().send(STARTUP, message('Q', "x")).answers())
                .containsExactly("R:10", "E:FATAL:08P01", CLOSED);
        assertThat(stranger()
                        .send(STARTUP, message('p', "SCRAM-SHA-256", 3, "n,,".getBytes(UTF_8)))
                        .answers())
                .containsExactly("R:10", "E:FATAL:08P01", CLOSED);
        assertThat(service.logins).isEmpty();
    }

    @Test
    void readsAllOfAGoodbyeBeforeHangingUp() throws IOException {
        assertThat(session().send(message('X')).answers()).containsExactly(CLOSED);
        assertThat(session().send('X', 0).answers()).containsExactly("E:FATAL:08P01", CLOSED);
    }

    @Test
    void asksForAFirstScramMessageThatTheClientHasHeldBack() throws IOException {
        RawClient client =
                stranger().send(STARTUP, message('p', "SCRAM-SHA-256", -1), message('p', "n,,n=,r=x".getBytes(UTF_8)));
        client.stopSending();
        assertThat(client.answers()).containsExactly("R:10", "R:11", "R:11", CLOSED);
    }

    @Test
    void refusesTheOptionalPartsOfScramThatItLacks() throws IOException {
        for (String first : List.of("n,a=other,n=,r=x", "n,,m=needed,n=,r=x")) {
            assertThat(stranger()
                            .send(STARTUP, message('p', "SCRAM-SHA-256", first.length(), first.getBytes(UTF_8)))
                            .answers())
                    .containsExactly("R:10", "E:FATAL:0A000", CLOSED);
        }
    }

    @Test
    void declinesEncryptionAndNegotiatesANewerMinorVersion() throws IOException {
        RawClient client = local().send(untyped(80877104));
        assertThat(client.readByte()).isEqualTo('N');
        assertThat(client.send(untyped(80877103)).readByte()).isEqualTo('N');
        client.send(untyped(VERSION_3_0 + 2, "user", "u", "_pq_.thing", "on", ""));
        assertThat(client.answers()).containsExactly("v:" + VERSION_3_0, "R:0", "S", "K", "Z");
    }

    @Test
    void readsSettingsFromParametersAndOptions() throws Exception {
        local().send(untyped(VERSION_3_0, "a", "1", "user", "u", "options", "-c a=2 --b-c=x\\ y -cd=", ""));
        Startup startup = service.logins.take();
        assertThat(startup.database()).isEqualTo("u");
        assertThat(startup.settings()).containsOnly(entry("a", "1"), entry("b_c", "x y"), entry("d", ""));
    }

    @Test
    void refusesBrokenOpenings() throws IOException {
        assertRefused(stranger(), bytes(Integer.MAX_VALUE, VERSION_3_0), "08P01");
        assertRefused(stranger(), bytes(3, VERSION_3_0), "08P01");
        assertRefused(stranger(), "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8), "08P01");
        assertRefused(stranger(), untyped(9 << 16, ""), "0A000");
        assertRefused(stranger(), untyped(VERSION_3_0, ""), "28000");
        assertRefused(stranger(), untyped(VERSION_3_0, "user"), "08P01");
    }

    @Test
    void brokenFramingEndsTheConnection() throws IOException {
        assertRefused(session(), bytes('Q', Integer.MAX_VALUE), "08P01");
        assertRefused(session(), bytes('Q', -9), "08P01");
        assertRefused(session(), bytes('S', 20_000), "08P01");
        assertRefused(session(), message('!', "what"), "08P01");
    }

    @Test
    void brokenBodyIsOnlyAnError() throws IOException {
        RawClient client = session();
        for (byte[] broken : List.of(
                message('Q', "no terminator".getBytes(UTF_8)),
                message('Q', "more", "than text"),
                bytes(message('B', "", "", NONE, ONE, 500, 'a'), SYNC),
                bytes(message('B', "", "", NONE, ONE, -2, NONE), SYNC),
                bytes(message('H', 'x'), SYNC),
                message('S', 'x'),
                bytes(message('D', 'X', ""), SYNC))) {
            assertThat(client.send(broken).answers()).containsExactly("E:ERROR:08P01", "Z");
        }
        assertThat(client.send(message('C', 'S', new byte[] {-1, 0}), SYNC).answers())
                .containsExactly("E:ERROR:22021", "Z");
        assertThat(client.send(message('Q', "alive")).answers()).containsExactly("D:alive", "C", "Z");
    }

    @Test
    void errorDropsAHalfWrittenRowAndSkipsToSync() throws IOException {
        RawClient client = session().send(run("one"), run("overflow"), run("skipped"), SYNC, run("two"), SYNC);
        assertThat(client.answers()).containsExactly("1", "2", "D:one", "C", "1", "2", "E:ERROR:XX000", "Z");
        assertThat(client.answers()).containsExactly("1", "2", "D:two", "C", "Z");
        assertThat(service.events).containsExactly("abort");
    }

    @Test
    void flushSendsWhatIsPending() throws IOException {
        assertThat(session().send(message('P', "", "x", NONE), message('H')).answer())
                .isEqualTo("1");
    }

    @Test
    void carriesMessagesLargerThanItsBuffers() throws IOException {
        String text = "0123456789".repeat(500_000);
        RawClient client = session().send(message('Q', text), message('Q', "next"));
        assertThat(client.answers().getFirst().equals("D:" + text)).isTrue();
        assertThat(client.answers()).containsExactly("D:next", "C", "Z");
    }

    @Test
    void answersAClientThatHasStoppedSending() throws IOException {
        RawClient client = session().send(message('Q', "last"), bytes('Q', 100));
        client.stopSending();
        assertThat(client.answers()).containsExactly("D:last", "C", "Z");
        assertThat(client.answers()).containsExactly(CLOSED);
    }

    @Test
    void copyJoinsItsPiecesAndDropsThoseAfterAFailure() throws IOException {
        RawClient client = session();
        client.send(message('Q', "copy"), message('d', 'a'), SYNC, message('d'), message('d', 'b'), message('c'));
        assertThat(client.answers()).containsExactly("G", "D:ab", "C", "Z");
        client.send(message('Q', "copy"), message('f', "sorry"), message('d', 'c'), message('c'), message('Q', "x"));
        assertThat(client.answers()).containsExactly("G", "E:ERROR:57014", "Z");
        assertThat(client.answers()).containsExactly("D:x", "C", "Z");
    }

    @Test
    void leavingInTheMiddleOfAResultClosesTheSession() throws Exception {
        RawClient client = session().send(message('Q', "endless"));
        assertThat(client.answer()).isEqualTo("D:endless");
        client.close();
        assertThat(service.events.take()).isEqualTo("close");
    }

    @Test
    void hangingUpReachesIdleAndBlockedSessions() throws Exception {
        Report reason = Report.error("57P01", "goodbye", Map.of());
        RawClient idle = session();
        service.clients.take().hangUp(reason);
        assertThat(idle.answers()).containsExactly("E:FATAL:57P01", CLOSED);
        assertThat(session().send(message('Q', "endless")).answer()).isEqualTo("D:endless");
        service.clients.take().hangUp(reason);
        assertThat(List.of(service.events.take(), service.events.take())).containsExactly("close", "close");
    }

    @Test
    void passesOnACancelRequest() throws IOException {
        RawClient client = stranger().send(untyped(80877102, EchoService.PROCESS_ID, EchoService.SECRET));
        assertThat(client.answers()).containsExactly(CLOSED);
        assertThat(service.events).containsExactly("cancel 42 -7");
    }

    @Test
    void dropsAClientThatNeverLogsIn() throws IOException {
        try (WireServer impatient = new WireServer(transport, 1, Duration.ofMillis(1), null);
                RawClient silent = new RawClient(serveTcp(impatient))) {
            assertThat(silent.answers()).containsExactly(CLOSED);
        }
    }

    @Test
    void dropsConnectionsPastTheLimit() throws IOException {
        for (int i = 0; i < CONNECTION_LIMIT; i++) {
            session();
        }
        assertThat(local().answers()).containsExactly(CLOSED);
    }

    @Test
    void replacesAStaleSocketButNothingElse() throws IOException {
        try (var dead = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dead.bind(socket(2));
        }
        server.listen(directory, 2);
        Files.writeString(socket(3).getPath(), "precious");
        assertThatThrownBy(() -> server.listen(directory, 1)).isInstanceOf(BindException.class);
        assertThatThrownBy(() -> server.listen(directory, 3)).isInstanceOf(BindException.class);
        assertThatThrownBy(() -> server.listen(tcp)).hasMessage("Address already in use");
        server.close();
        assertThat(directory.toFile().list()).containsExactly(".s.PGSQL.3");
    }

    private static void assertRefused(RawClient client, byte[] request, String sqlState) throws IOException {
        assertThat(client.send(request).answers()).containsExactly("E:FATAL:" + sqlState, CLOSED);
    }

    private static byte[] run(String text) {
        return bytes(message('P', "", text, NONE), message('B', "", "", NONE, NONE, NONE), message('E', "", 0));
    }

    private InetSocketAddress serveTcp(WireServer wireServer) throws IOException {
        Listener listener = wireServer.listen(ANY_PORT);
        listener.serve(service);
        return new InetSocketAddress(ANY_PORT.getAddress(), listener.port());
    }

    private String url() {
        return "jdbc:postgresql://localhost:" + tcp.getPort() + "/echo?assumeMinServerVersion=15";
    }

    private UnixDomainSocketAddress socket(int port) {
        return UnixDomainSocketAddress.of(directory.resolve(".s.PGSQL." + port));
    }

    private RawClient stranger() throws IOException {
        clients.add(new RawClient(tcp));
        return clients.getLast();
    }

    private RawClient local() throws IOException {
        clients.add(new RawClient(socket(1)));
        return clients.getLast();
    }

    /// A client that has logged in, which on the Unix socket takes no password.
    private RawClient session() throws IOException {
        RawClient client = local().send(STARTUP);
        assertThat(client.answers()).containsExactly("R:0", "S", "K", "Z");
        return client;
    }
}
