package rubus.regress.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// One way of giving arbitrary bytes to a server. Whatever they are, it must answer or refuse them properly.
interface Target {
    /// The targets by name. Each prepares a server when it is made.
    Map<String, Maker> ALL = Map.of(
            "login", server -> new WireTarget(server, false),
            "wire", server -> new WireTarget(server, true),
            "sql", SqlTarget::new,
            "calls", CallTarget::new,
            "copy", CopyTarget::new,
            "input", InputTarget::new,
            "pages", PageTarget::new,
            "files", FileTarget::new);

    interface Maker {
        Target make(Victim server) throws IOException, SQLException;
    }

    /// Sound inputs to start from.
    List<byte[]> seeds() throws IOException, SQLException;

    void run(byte[] input) throws IOException, SQLException;

    /// An input whose first byte makes a choice.
    static byte[] choosing(int choice, byte[] rest) {
        return ByteBuffer.allocate(1 + rest.length).put((byte) choice).put(rest).array();
    }

    static <T> T choice(byte[] input, int at, List<T> choices) {
        return choices.get(at < input.length ? Byte.toUnsignedInt(input[at]) % choices.size() : 0);
    }

    static byte[] rest(byte[] input) {
        return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
    }

    /// A copy of `sound` in which, after the input's first byte, each two bytes give a place and the third its value.
    /// Places count from either end, where the headers and trailers are.
    static byte[] patched(byte[] sound, byte[] input) {
        byte[] patched = sound.clone();
        for (ByteBuffer patches = ByteBuffer.wrap(rest(input)); patches.remaining() >= 3; ) {
            patched[Math.floorMod(patches.getShort(), patched.length)] = patches.get();
        }
        return patched;
    }

    /// For each choice, an input for [#patched] with a place near each end.
    static List<byte[]> patches(int choices) {
        return IntStream.range(0, choices)
                .mapToObj(choice -> choosing(choice, new byte[] {0, 24, 1, -1, -24, 1}))
                .toList();
    }
}
