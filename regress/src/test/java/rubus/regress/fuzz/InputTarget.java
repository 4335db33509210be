package rubus.regress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// The text and binary input of every type. The first byte chooses the type and the form.
final class InputTarget implements Target {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};

    /// The signature, flags, extension length, number of fields and length of the only field.
    private static final int HEADER_BYTES = SIGNATURE.length + 4 + 4 + 2 + 4;

    private record Form(String type, String table, boolean binary) {}

    private final Victim server;
    private final Map<String, List<String>> literals;
    private final List<Form> forms = new ArrayList<>();

    InputTarget(Victim server) {
        this.server = server;
        literals = Literals.byType(server);
        for (String type : literals.keySet()) {
            String table = "of_type_" + forms.size();
            server.owner().query("CREATE TABLE " + table + " (value " + type + ") DISTRIBUTED RANDOMLY");
            forms.add(new Form(type, table, false));
            forms.add(new Form(type, table, true));
        }
    }

    @Override
    public List<byte[]> seeds() throws IOException, SQLException {
        List<byte[]> seeds = new ArrayList<>();
        for (int choice = 0; choice < forms.size(); choice++) {
            Form form = forms.get(choice);
            for (String text : literals.get(form.type)) {
                seeds.add(Target.choosing(
                        choice, form.binary ? binary(Literals.sql(text, form.type)) : text.getBytes(UTF_8)));
            }
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) throws IOException {
        Form form = Target.choice(input, 0, forms);
        byte[] value = Target.rest(input);
        if (form.binary) {
            ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + value.length + Short.BYTES);
            file.put(SIGNATURE)
                    .putLong(0)
                    .putShort((short) 1)
                    .putInt(value.length)
                    .put(value)
                    .putShort((short) -1);
            server.tryCopy(form.table, "FORMAT binary", file.array());
        } else {
            String quoted = "\"" + new String(value, UTF_8).replace("\"", "\"\"") + "\"\n";
            server.tryCopy(form.table, "FORMAT csv", quoted.getBytes(UTF_8));
        }
    }

    private byte[] binary(String value) throws IOException {
        try {
            byte[] file = server.copyOut("COPY (SELECT " + value + ") TO STDOUT (FORMAT binary)");
            return Arrays.copyOfRange(file, HEADER_BYTES, file.length - Short.BYTES);
        } catch (SQLException _) {
            return new byte[0];
        }
    }
}
