package rubus.protocol.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import rubus.protocol.auth.ScramVerifier;
import rubus.protocol.message.Bind;
import rubus.protocol.message.FunctionCall;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.Report;
import rubus.protocol.message.Startup;
import rubus.protocol.message.TransactionStatus;

/// Answers a statement with its own text, except for a few words that make it misbehave.
final class EchoService implements Service {
    static final String USER = "ada";
    static final String PASSWORD = "pässword";
    static final int PROCESS_ID = 42;
    static final int SECRET = -7;

    private static final int TEXT_OID = 25;

    final BlockingQueue<Startup> logins = new LinkedBlockingQueue<>();
    final BlockingQueue<Client> clients = new LinkedBlockingQueue<>();
    final BlockingQueue<String> events = new LinkedBlockingQueue<>();

    private final ScramVerifier verifier =
            ScramVerifier.parse(ScramVerifier.of(PASSWORD, 16).toString());

    @Override
    public ScramVerifier verifier(String user) {
        return user.equals(USER) ? verifier : ScramVerifier.decoy(user, verifier.toString(), verifier.iterations());
    }

    @Override
    public Conversation open(Startup startup, Client client) {
        logins.add(startup);
        clients.add(client);
        client.out().parameterStatus("server_version", "15.0");
        return new Echo(client, client.out());
    }

    @Override
    public void cancel(int processId, int secret) {
        events.add("cancel " + processId + " " + secret);
    }

    @Override
    public Report explain(Throwable failure) {
        return Report.error("XX000", failure.toString(), Map.of());
    }

    private final class Echo implements Conversation {
        private final Client client;
        private final MessageWriter out;
        private byte[] prepared = {};

        Echo(Client client, MessageWriter out) {
            this.client = client;
            this.out = out;
        }

        @Override
        public int processId() {
            return PROCESS_ID;
        }

        @Override
        public int secret() {
            return SECRET;
        }

        @Override
        public void query(byte[] text) {
            switch (new String(text, UTF_8)) {
                case "overflow" -> {
                    out.beginRowDescription(1);
                    throw new StackOverflowError();
                }
                case "endless" -> {
                    while (true) {
                        row(text);
                    }
                }
                case "copy" -> row(copyIn());
                default -> row(text);
            }
            out.commandComplete("SELECT 1");
        }

        @Override
        public void parse(String statement, byte[] text, int[] parameterTypes) {
            prepared = text;
        }

        @Override
        public void bind(Bind request) {
            if (request.values().length > 0) {
                prepared = request.values()[0];
            }
        }

        @Override
        public void describeStatement(String statement) {
            out.parameterDescription(new int[0]);
            describePortal("");
        }

        @Override
        public void describePortal(String portal) {
            out.beginRowDescription(1);
            out.column("echo", 0, 0, TEXT_OID, -1, -1, false);
            out.end();
        }

        @Override
        public void execute(String portal, int rowLimit) {
            query(prepared);
        }

        @Override
        public void closeStatement(String statement) {}

        @Override
        public void closePortal(String portal) {}

        @Override
        public void awoken() {}

        @Override
        public void sync() {}

        @Override
        public void call(FunctionCall request) {
            events.add("call");
        }

        @Override
        public void abort() {
            events.add("abort");
        }

        @Override
        public TransactionStatus ready() {
            return TransactionStatus.IDLE;
        }

        @Override
        public void close() {
            events.add("close");
        }

        private byte[] copyIn() {
            try {
                return client.copyIn(false, 1).readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void row(byte[] value) {
            out.row(
                    1,
                    ByteBuffer.allocate(Integer.BYTES + value.length)
                            .putInt(value.length)
                            .put(value)
                            .array(),
                    Integer.BYTES + value.length);
        }
    }
}
