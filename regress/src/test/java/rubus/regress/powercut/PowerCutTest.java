package rubus.regress.powercut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/// Runs the [Simulation]. `-Dcuts=N` sets the number of power cuts and `-Dseed=N` the first seed.
final class PowerCutTest {
    private static final int CUTS_PER_SEED = 20;
    private static final int CUTS = Integer.getInteger("cuts", 2 * CUTS_PER_SEED);
    private static final int FIRST_SEED = Integer.getInteger("seed", 2);

    private static final Logger SERVER_LOG = (Logger) LoggerFactory.getLogger("rubus");

    @BeforeAll
    static void hideTheExpectedErrors() {
        SERVER_LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void showErrorsAgain() {
        SERVER_LOG.setLevel(null);
    }

    @Test
    void noAcknowledgedCommitIsLostAndNoneIsPartial() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + Math.ceilDiv(CUTS, CUTS_PER_SEED); seed++) {
            new Simulation(seed, _ -> false).run(CUTS_PER_SEED);
        }
    }

    @Test
    void aSeedRepeatsItsHistory() {
        assertThat(new Simulation(1, _ -> false).run(3)).isEqualTo(new Simulation(1, _ -> false).run(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {".*/pg_wal/\\w+", ".*/pg_wal", ".*/segments/.*/base/\\d+/.*", ".*/segments/.*/base/\\d+"})
    void aMissingSyncIsNoticed(String paths) {
        assertThatThrownBy(() -> new Simulation(1, path -> path.toString().matches(paths)).run(CUTS_PER_SEED))
                .isInstanceOf(AssertionError.class);
    }
}
