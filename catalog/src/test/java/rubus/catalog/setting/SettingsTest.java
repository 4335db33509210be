package rubus.catalog.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.catalog.setting.ClientSettings.APPLICATION_NAME;
import static rubus.catalog.setting.ClientSettings.SEARCH_PATH;
import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_READ_ONLY;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.error.SqlException;

final class SettingsTest {
    private final Settings settings = new Settings(ServerSettings.defaults(List.of()), _ -> {});

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            work_mem          | 65536              | 64MB
            WORK_MEM          | 1.5 MB             | 1536kB
            statement_timeout | 90s                | 90s
            statement_timeout | 120000             | 2min
            statement_timeout | 0x10               | 16ms
            vacuum_cost_delay | 0.5                | 500us
            enable_seqscan    | f                  | off
            datestyle         | german             | German, DMY
            datestyle         | euro               | ISO, DMY
            timezone          | europe/berlin      | Europe/Berlin
            timezone          | -7                 | <-07>+07
            timezone          | INTERVAL '+05:30'  | <+05:30>-05:30
            client_encoding   | 'utf-8'            | UTF8
            my.own            | anything           | anything
            """)
    void showsAValueAsPostgresDoes(String name, String text, String shown) {
        settings.set(settings.assignable(name), text, false);
        assertThat(settings.show(settings.named(name))).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            work_mem                    | 1         | 22023
            work_mem                    | 5 parsecs | 22023
            work_mem                    | 1e99      | 22023
            enable_seqscan              | o         | 22023
            datestyle                   | iso, sql  | 22023
            timezone                    | Atlantis  | 22023
            search_path                 | a,,b      | 22023
            standard_conforming_strings | off       | 0A000
            shared_buffers              | 1GB       | 55P02
            no_such_thing               | 1         | 42704
            my.2nd                      | 1         | 42602
            """)
    void refusesABadValue(String name, String text, String sqlState) {
        assertThatThrownBy(() -> settings.set(settings.assignable(name), text, false))
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state().code()).isEqualTo(sqlState));
    }

    @Test
    void everyDefaultIsAValueOfItsOwnType() {
        settings.all().forEach(this::assertDefaultSurvivesPrinting);
    }

    @Test
    void splitsAListOfNames() {
        settings.set(SEARCH_PATH, " One , \"Two, \"\"2\"\"\",$user", false);
        assertThat(settings.get(SEARCH_PATH).names()).containsExactly("one", "Two, \"2\"", "$user");
    }

    @Test
    void changesFollowTheirTransaction() {
        settings.start(APPLICATION_NAME, "first", Assignment.Source.CLIENT);
        settings.set(APPLICATION_NAME, "lasting", false);
        settings.set(APPLICATION_NAME, "local", true);
        int savepoint = settings.mark();
        settings.set(APPLICATION_NAME, "undone", false);
        settings.rollbackTo(savepoint);
        assertThat(settings.get(APPLICATION_NAME)).isEqualTo("local");
        settings.commit();
        assertThat(settings.get(APPLICATION_NAME)).isEqualTo("lasting");
        settings.resetAll();
        assertThat(settings.get(APPLICATION_NAME)).isEqualTo("first");
        settings.rollback();
        assertThat(settings.get(APPLICATION_NAME)).isEqualTo("lasting");
    }

    @Test
    void aNewDefaultModeHoldsFromTheNextTransaction() {
        settings.set(DEFAULT_TRANSACTION_READ_ONLY, "on", false);
        assertThat(settings.get(TRANSACTION_READ_ONLY)).isFalse();
        settings.commit();
        assertThat(settings.get(TRANSACTION_READ_ONLY)).isTrue();
    }

    private <T> void assertDefaultSurvivesPrinting(Setting<T> setting) {
        T value = setting.defaultValue();
        assertThat(setting.type().parse(setting.name(), setting.type().show(value), value))
                .as(setting.name())
                .isEqualTo(value);
    }
}
