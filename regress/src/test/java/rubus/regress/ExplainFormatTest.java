package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import rubus.regress.client.Client;
import rubus.server.Rubus;

/// EXPLAIN's structured formats have PostgreSQL's layout and names.
final class ExplainFormatTest {
    @Test
    void plansAreDocuments() throws SQLException {
        try (Rubus server = Servers.start(1);
                Client client = Servers.connect(server)) {
            client.query("CREATE TABLE \"<t>\" (\"a\"\"\" int); SET enable_hashjoin = off");
            assertThat(explain(client, "FORMAT JSON, SETTINGS")).isEqualTo("""
        [
          {
            "Plan": {
              "Node Type": "Sort",
              "Parallel Aware": false,
              "Async Capable": false,
              "Sort Key": ["\\"a\\"\\"\\" DESC"],
              "Plans": [
                {
                  "Node Type": "Seq Scan",
                  "Parent Relationship": "Outer",
                  "Parallel Aware": false,
                  "Async Capable": false,
                  "Relation Name": "<t>",
                  "Alias": "t"
                }
              ]
            },
            "Settings": {
              "enable_hashjoin": "off"
            }
          }
        ]""");
            assertThat(explain(client, "FORMAT YAML"))
                    .startsWith("- Plan: \n    Node Type: \"Sort\"\n")
                    .contains("    Plans: \n      - Node Type: \"Seq Scan\"\n        Parent Relationship: \"Outer\"\n");
            assertThat(explain(client, "FORMAT XML, ANALYZE, BUFFERS"))
                    .contains(
                            "<Plans>\n        <Plan>\n",
                            "<Relation-Name>&lt;t&gt;</Relation-Name>",
                            "<Actual-Loops>1</Actual-Loops>")
                    .endsWith("</Execution-Time>\n  </Query>\n</explain>");
        }
    }

    private static @Nullable String explain(Client client, String options) {
        return client.query("EXPLAIN (COSTS OFF, " + options + ") SELECT * FROM \"<t>\" t ORDER BY 1 DESC")
                .getFirst()
                .getFirst();
    }
}
