package rubus.regress.clients;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Endpoint;
import rubus.regress.process.Programs;

/// Checks that psql shows the same of Rubus as of PostgreSQL.
@ExtendWith(Twins.Shared.class)
final class PsqlTest {
    private static final String DESCRIBING = """
            d; d+; d customers; d+ customers; d+ orders; d+ "Odd Names"; d+ scratch; d archive.*; d+ archive.events_2023; d+ unpaid; d+ spending
            d+ by_state; d+ customers_by_email; d+ orders_pkey; d+ tickets; d+ customers_id_seq; d+ orders_id_seq; d+ address
            d pg_catalog.pg_tables; dt+; dt archive.*; di+; dv+; dm+; ds+; dP+; dPt; dE; dn+ public; dn+ archive; db; dA btree
            dT; dD+; df; df+ total_of; df+ initials; dft; dfp; da; do; dA heap; dl+; dp; ddp; dd; du+ clerk; dg auditors; drds
            dC+ state; dO; dc; dy; dX; dRp; dRs; des; dew; det; deu; dF public.*; dFd public.*; dFp public.*; dFt public.*
            dconfig search*path; dx plpgsql; l postgres; sf total_of; sf initials; sf forget; sv unpaid; sv+ spending""";

    private static final List<String> TYPED = List.of(
            "SELECT * FROM cust",
            "SELECT * FROM archive.events_r",
            "ALTER TABLE customers DROP COLUMN ema",
            "\\d spen",
            "\\df tot",
            "DROP INDEX customers_b",
            "REFRESH MATERIALIZED VIEW by",
            "DROP SCHEMA arc",
            "DROP ROLE cle",
            "SET search_p",
            "ALTER TYPE state RENAME VALUE 'pa",
            "ALTER TABLE orders DROP CONSTRAINT rec",
            "DROP TRIGGER sta",
            "SET TimeZone TO 'Europe/Ber",
            "\\c templ",
            "DROP DOMAIN amo",
            "CREATE TABLE t (a int) USING he");

    /// Pages are larger here, and so are the sizes of relations.
    @TestFactory
    Stream<DynamicTest> describes(Twins twins) {
        return Stream.of(DESCRIBING.split("; |\n"))
                .map(command -> twins.agreeOn(
                        "\\" + command,
                        server -> Tools.psql(server, Endpoint.DATABASE, "\\" + command)
                                .replaceAll("\\d+ (bytes|kB|MB)", "some bytes")));
    }

    @TestFactory
    Stream<DynamicTest> completes(Twins twins, @TempDir Path directory) throws IOException {
        assumeTrue(Programs.find("script").isPresent(), "needs script, to give psql a terminal");
        return Stream.of(twins.agreeOn("tab completion", server -> completed(server, directory)));
    }

    /// Types each beginning and a tab, and then moves to the start of the line to make it a comment. The history keeps
    /// it.
    private static String completed(Endpoint server, Path directory) throws IOException {
        Path keys = Files.writeString(
                directory.resolve("keys"),
                TYPED.stream().map(text -> text + "\t\001-- \n").collect(joining("", "", "\\q\n")));
        Path history = directory.resolve("history-" + server.port());
        String psql = Programs.require("psql") + " --no-psqlrc --set HISTFILE=" + history;
        Tools.run(server, "sh", "-c", "script --quiet --command \"$0\" /dev/null < \"$1\"", psql, keys.toString());
        String lines = Files.readString(history);
        assertThat(lines).contains("SELECT * FROM customers");
        return lines;
    }
}
