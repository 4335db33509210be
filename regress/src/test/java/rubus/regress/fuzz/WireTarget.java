package rubus.regress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.stream.Stream;

/// All that a client sends on one connection: over TCP from the first byte, or on the Unix socket after logging in.
final class WireTarget implements Target {
    private static final String STARTUP = framed("", "\0\3\0\0user\0" + Victim.ROLE + "\0database\0postgres\0\0");
    private static final String SYNC = framed("S", "");

    private final SocketAddress address;
    private final boolean logsIn;

    WireTarget(Victim server, boolean logsIn) {
        this.logsIn = logsIn;
        address = logsIn
                ? UnixDomainSocketAddress.of(server.socket())
                : new InetSocketAddress(server.server().host(), server.server().port());
        server.createRole();
    }

    @Override
    public List<byte[]> seeds() {
        String greeting = "n,,n=,r=nonce";
        Stream<String> seeds = !logsIn
                ? Stream.of(
                        STARTUP
                                + framed("p", "SCRAM-SHA-256\0\0\0\0" + (char) greeting.length() + greeting)
                                + framed("p", "c=biws,r=nonce,p=AAAA"),
                        framed("", "\4\322\26\57")
                                + framed("", "\0\3\0\2user\0a\0options\0-c work_mem=1\0_pq_.x\0y\0\0"),
                        framed("", "\4\322\26\56\0\0\0\1\0\0\0\2"))
                : Stream.of(
                        framed("Q", "BEGIN; SELECT * FROM sample\0") + framed("X", ""),
                        framed("P", "s\0SELECT * FROM sample WHERE id > $1 AND name <> $2\0\0\1\0\0\0\27")
                                + framed("D", "Ss\0")
                                + framed("B", "p\0s\0\0\2\0\1\0\0\0\2\0\0\0\4\0\0\0\7\0\0\0\1a\0\1\0\1")
                                + framed("D", "Pp\0")
                                + framed("E", "p\0\0\0\0\2")
                                + framed("H", "")
                                + framed("E", "p\0\0\0\0\0")
                                + framed("C", "Ss\0")
                                + SYNC,
                        framed("Q", "BEGIN; COPY sample (id) FROM STDIN\0") + framed("d", "1\n2") + framed("c", ""),
                        framed("P", "\0COPY sample FROM STDIN\0\0\0")
                                + framed("B", "\0\0\0\0\0\0\0\0")
                                + framed("E", "\0\0\0\0\0")
                                + framed("f", "no\0")
                                + SYNC,
                        framed("F", "\0\0\3\275\0\1\0\1\0\1\0\0\0\4\0\6\0\0\0\1"));
        return seeds.map(seed -> seed.getBytes(ISO_8859_1)).toList();
    }

    @Override
    public void run(byte[] input) throws IOException {
        try (SocketChannel channel = SocketChannel.open(address)) {
            try {
                OutputStream out = Channels.newOutputStream(channel);
                out.write((logsIn ? STARTUP : "").getBytes(ISO_8859_1));
                out.write(input);
                channel.shutdownOutput();
                Channels.newInputStream(channel).transferTo(OutputStream.nullOutputStream());
            } catch (IOException _) {
                // The server may hang up on what it has read so far.
            }
        }
    }

    private static String framed(String type, String body) {
        return type + "\0\0\0" + (char) (Integer.BYTES + body.length()) + body;
    }
}
