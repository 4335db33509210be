package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import rubus.regress.client.Client;
import rubus.regress.random.Comparison;
import rubus.server.Rubus;

/// Random queries get the same answers from every kind of table, on one segment and on three.
final class RandomQueryTest {
    private static final int SEEDS = 4;
    private static final int QUERIES_PER_SEED = 80;

    @Test
    void kindsOfTableAgree() throws SQLException {
        Comparison comparison = new Comparison();
        try (Rubus one = Servers.start(1);
                Rubus three = Servers.start(3)) {
            for (int seed = 0; seed < SEEDS; seed++) {
                List<Comparison.Copy> others = new ArrayList<>();
                for (String kind : Comparison.KINDS) {
                    others.add(new Comparison.Copy(
                            Servers.connect(kind.equals("heap") || seed % 2 == 0 ? three : one), kind));
                }
                try (Client reference = Servers.connect(one)) {
                    comparison.run(seed, QUERIES_PER_SEED, new Comparison.Copy(reference, "heap"), others);
                }
                others.forEach(copy -> copy.client().close());
            }
        }
        assertThat(comparison.differences()).isEmpty();
        assertThat(comparison.withRows()).as(comparison.summary()).isGreaterThan(SEEDS * QUERIES_PER_SEED / 3);
    }
}
