package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import rubus.regress.client.Client;
import rubus.server.Rubus;

/// What a listener receives, and when.
final class NotificationTest {
    private static final int PATIENCE_MILLIS = (int) Client.PATIENCE.toMillis();

    @Test
    void idleListenerGetsWhatWasCommittedOnceAndInOrder() throws SQLException {
        try (Rubus server = Servers.start(1);
                Connection connection = Servers.endpoint(server).connect();
                Client sender = Servers.connect(server)) {
            Client listener = new Client(connection);
            listener.query("LISTEN news; LISTEN gone; UNLISTEN gone");
            sender.query("BEGIN; NOTIFY news, 'lost'; ROLLBACK");
            sender.query("""
BEGIN; NOTIFY news, 'one'; NOTIFY gone; SAVEPOINT s; NOTIFY news, 'three'; NOTIFY news, 'one';
ROLLBACK TO s; SELECT pg_notify('news', 'two'); NOTIFY news, 'one'; NOTIFY news, 'three'; COMMIT""");
            assertThat(receive(connection, 3)).containsExactly("one", "two", "three");

            listener.query("BEGIN");
            sender.query("NOTIFY news, 'held'");
            listener.query("NOTIFY news, 'own'");
            assertThat(connection.unwrap(PGConnection.class).getNotifications()).isEmpty();
            listener.query("COMMIT");
            assertThat(receive(connection, 2)).containsExactly("held", "own");
        }
    }

    private static List<String> receive(Connection connection, int count) throws SQLException {
        List<String> payloads = new ArrayList<>();
        while (payloads.size() < count) {
            PGNotification[] arrived = connection.unwrap(PGConnection.class).getNotifications(PATIENCE_MILLIS);
            assertThat(arrived).isNotEmpty();
            Stream.of(arrived).map(PGNotification::getParameter).forEach(payloads::add);
        }
        return payloads;
    }
}
