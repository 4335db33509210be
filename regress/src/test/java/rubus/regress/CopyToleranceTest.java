package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import rubus.server.Rubus;

/// Checks how COPY treats files as people and spreadsheets save them, which PostgreSQL refuses without saying why.
final class CopyToleranceTest {
    private static final String ROWS = "1 Zoë 1234.50 2024-01-31,2 Bo -7.25 2024-02-03";

    @AutoClose
    private static Rubus server;

    @AutoClose
    private static Connection connection;

    @BeforeAll
    static void start() throws SQLException {
        server = Servers.builder(1).start();
        connection = Servers.endpoint(server).connect();
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id int, name text, amount numeric, day date)");
        }
    }

    /// In the data, a slash is a newline and a tilde a carriage return.
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UTF-8        | header             | \uFEFFid,name,amount,day~/1,Zoë,1234.50,2024-01-31~/2,Bo,-7.25,2024-02-03
            UTF-8        | header false       | /1,Zoë,1234.50,2024-01-31~/~/  /2,Bo,-7.25,2024-02-03///
            UTF-8        | header             | /ID,Name,Amount,Day/1,Zoë,1234.50,2024-01-31/2,Bo,-7.25,2024-02-03/
            UTF-8        | header             | /1,Zoë,1234.50,2024-01-31/2,Bo,-7.25,2024-02-03/
            UTF-8        | header match       | /id,name,amount,day/1,Zoë,1234.50,2024-01-31/2,Bo,-7.25,2024-02-03/
            UTF-8        | header 3           | Sales, 2024//id,name,amount,day/1,Zoë,1234.50,2024-01-31/2,Bo,-7.25,2024-02-03/
            windows-1252 | encoding 'win1252' | 1,Zoë,1234.50,2024-01-31/2,Bo,-7.25,2024-02-03/
            UTF-16       | encoding 'utf-16'  | 1,Zoë,1234.50,2024-01-31~/2,Bo,-7.25,2024-02-03~/
            """)
    void loadsCleanly(String charset, String options, String data) throws SQLException, IOException {
        copy(charset, options, data);

        assertThat(contents()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UTF-8        | header false  | 1;Zoë;1,5;2024-01-31                   | line 1                | DELIMITER ';'
            UTF-8        | delimiter ';' | 1;a;1;2024-01-31//2;b;1.234,5;2024-01-31 | line 3, column amount | decimal comma
            UTF-8        | header false  | 1,a,1,5,2024-01-31                     | line 1                | decimal comma
            UTF-8        | header false  | 1,a,"1,234.50",2024-01-31              | line 1, column amount | thousands separators
            UTF-8        | header false  | 1,a,$5,2024-01-31                      | line 1, column amount | currency
            UTF-8        | header false  | 1,a,NULL,2024-01-31                    | line 1, column amount | NULL 'NULL'
            UTF-8        | header false  | 1,a,1,31.01.2024                       | line 1, column day    | datestyle
            UTF-8        | header        | Sales/id,name,amount,day/1,a,1,        | line 2, column id     | HEADER 2
            UTF-8        | header        | name,id,amount,day/a,1,1,              | line 2, column id     | (name, id, amount, day)
            UTF-8        | header        | 5" disks/1,a,1,                        | line 1                | doubled
            windows-1252 | header false  | 1,a,1,/2,Zoë,1,                        | line 2                | WIN1252
            UTF-16       | header        | id,name,amount,day/1,a,1,              | line 1                | UTF16
            """)
    void namesThePlaceAndTheCause(String charset, String options, String data, String place, String hint)
            throws SQLException {
        assertThatThrownBy(() -> copy(charset, options, data)).isInstanceOfSatisfying(PSQLException.class, e -> {
            assertThat(e.getServerErrorMessage().getWhere()).startsWith("COPY t, " + place);
            assertThat(e.getServerErrorMessage().getHint()).contains(hint);
        });
        assertThat(contents()).isNull();
    }

    private static void copy(String charset, String options, String data) throws SQLException, IOException {
        byte[] file = data.replace('/', '\n').replace('~', '\r').getBytes(Charset.forName(charset));
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY t FROM STDIN (FORMAT csv, " + options + ")", new ByteArrayInputStream(file));
    }

    /// The table's rows, which it then no longer has.
    private static String contents() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("WITH gone AS (DELETE FROM t RETURNING *)"
                        + " SELECT string_agg(concat_ws(' ', id, name, amount, day), ',' ORDER BY id) FROM gone")) {
            rows.next();
            return rows.getString(1);
        }
    }
}
