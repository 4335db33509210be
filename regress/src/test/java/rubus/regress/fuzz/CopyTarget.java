package rubus.regress.fuzz;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// The data of COPY FROM. The first byte chooses the options.
final class CopyTarget implements Target {
    private static final List<String> OPTIONS = List.of(
            "FORMAT text",
            "FORMAT csv",
            "FORMAT binary",
            "FORMAT csv, HEADER, ESCAPE '\\', NULL 'N'",
            "DELIMITER ';', ENCODING 'LATIN1'");

    private final Victim server;

    CopyTarget(Victim server) {
        this.server = server;
        server.owner().query(Victim.SAMPLE_TABLE.formatted("sample", ""));
    }

    @Override
    public List<byte[]> seeds() throws IOException, SQLException {
        List<byte[]> seeds = new ArrayList<>();
        for (String options : OPTIONS) {
            seeds.add(Target.choosing(
                    seeds.size(),
                    server.copyOut("COPY (SELECT * FROM sample WHERE id < 4) TO STDOUT (" + options + ")")));
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) throws IOException {
        server.tryCopy("sample", Target.choice(input, 0, OPTIONS), Target.rest(input));
    }
}
