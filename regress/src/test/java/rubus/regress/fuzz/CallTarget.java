package rubus.regress.fuzz;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import rubus.regress.client.Client;

/// Calls of built-in functions and operators with awkward arguments. Two bytes choose the function, one the type of
/// its polymorphic arguments, and one each argument.
final class CallTarget implements Target {
    private static final List<String> ELEMENTS = List.of("integer", "text", "numeric", "double precision");

    private record Signature(String name, List<String> arguments) {}

    private final Client client;
    private final Map<String, List<String>> literals;
    private final List<Signature> functions;

    CallTarget(Victim server) throws SQLException {
        server.createRole();
        client = server.connectAsRole();

        literals = Literals.byType(server);
        functions = server.owner().query("""
                SELECT quote_ident(proname), oidvectortypes(proargtypes) FROM pg_proc
                WHERE pronargs > 0 AND proname !~ 'sleep|terminate|set_config' ORDER BY 1, 2""").stream()
                .map(row -> new Signature(
                        String.valueOf(row.get(0)),
                        List.of(String.valueOf(row.get(1)).split(", ", -1))))
                .toList();
    }

    @Override
    public List<byte[]> seeds() {
        Random random = new Random(1);
        return IntStream.range(0, functions.size())
                .mapToObj(function -> ByteBuffer.allocate(10)
                        .putShort((short) function)
                        .putLong(random.nextLong())
                        .array())
                .toList();
    }

    @Override
    public void run(byte[] input) {
        Signature function = functions.get(
                Math.floorMod(ByteBuffer.wrap(Arrays.copyOf(input, 2)).getShort(), functions.size()));
        String element = Target.choice(input, 2, ELEMENTS);
        StringJoiner call =
                new StringJoiner(", ", "SELECT " + function.name + "(", ") FROM generate_series(1, 2) LIMIT 10");
        int at = 3;
        for (String declared : function.arguments) {
            String type = declared.matches("any.*array") && !declared.contains("non")
                    ? element + "[]"
                    : declared.contains("any") ? element : declared;
            List<String> texts = literals.get(type);
            call.add(texts == null ? "NULL::" + type : Literals.sql(Target.choice(input, at++, texts), type));
        }
        client.execute(call.toString());
    }
}
