package rubus.regress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.regress.client.Reply;

/// Changed files of append-optimized and PAX tables, which are read anew by each scan. The first byte chooses the file.
///
/// Without checksums the changes reach the decoders. With them, a scan must fail unless its rows are the right ones.
final class FileTarget implements Target {
    private static final List<String> KINDS = List.of(
            "ao_row WITH (checksum = false)",
            "ao_row WITH (checksum = false, compresstype = zlib)",
            "ao_column WITH (checksum = false)",
            "ao_column WITH (checksum = false, compresstype = rle_type)",
            "ao_column WITH (checksum = false, compresstype = zstd)",
            "ao_row",
            "pax",
            "pax WITH (storage_format = porc_vec, compresstype = rle, bloomfilter_columns = name)");

    /// @param answer what the scan gives while the file is sound, or null if the file has no checksums
    private record StoredFile(
            Path path, byte[] sound, String scan, @Nullable List<Reply> answer) {}

    private final Victim server;
    private final List<StoredFile> files = new ArrayList<>();

    FileTarget(Victim server) throws IOException {
        this.server = server;
        for (String kind : KINDS) {
            String table = "sample_" + KINDS.indexOf(kind);
            server.owner()
                    .query(Victim.SAMPLE_TABLE.formatted(table, "USING " + kind) + "; DELETE FROM " + table
                            + " WHERE id = 5");
            String scan = "SELECT * FROM " + table;
            String node = server.column("SELECT pg_relation_filepath('" + table + "')")
                    .getFirst();
            try (Stream<Path> all = Files.walk(server.server().dataDirectory().resolve("segments"))) {
                for (Path path : all.sorted().toList()) {
                    if (path.toString().matches(".*/" + node + "(\\.\\d+|_pax/.*)")) {
                        files.add(new StoredFile(
                                path,
                                Files.readAllBytes(path),
                                scan,
                                kind.contains("checksum")
                                        ? null
                                        : server.owner().execute(scan)));
                    }
                }
            }
        }
    }

    @Override
    public List<byte[]> seeds() {
        return Target.patches(files.size());
    }

    @Override
    public void run(byte[] input) throws IOException {
        StoredFile file = Target.choice(input, 0, files);
        Files.write(file.path, Target.patched(file.sound, input));
        List<Reply> replies = server.owner().execute(file.scan);
        Files.write(file.path, file.sound);
        if (file.answer != null && replies.getLast() instanceof Reply.Failure failure) {
            assertThat(failure.state()).isEqualTo("XX001");
        } else if (file.answer != null) {
            assertThat(replies).isEqualTo(file.answer);
        }
    }
}
