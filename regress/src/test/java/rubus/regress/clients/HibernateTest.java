package rubus.regress.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.tool.schema.spi.SchemaManagementException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.Servers;
import rubus.regress.client.Client;
import rubus.server.Rubus;

/// Lets Hibernate create, validate, use and update the schema of a [Library].
final class HibernateTest {
    private static final byte[] PORTRAIT = {1, 2, 3};

    @ParameterizedTest
    @ValueSource(strings = {"heap", "ao_column"})
    void managesAModel(String kind) throws SQLException {
        try (Rubus server = Servers.start(1);
                Client client = Servers.connect(server)) {
            client.query("ALTER DATABASE postgres SET default_table_access_method = " + kind);
            factory(server, "create").close();
            try (SessionFactory sessions = factory(server, "validate")) {
                store(sessions);
                query(sessions);
                changeInBulk(sessions);
            }
            client.query("ALTER TABLE author DROP COLUMN born");
            assertThatThrownBy(() -> factory(server, "validate"))
                    .isInstanceOf(SchemaManagementException.class)
                    .hasMessageContaining("born");
            factory(server, "update").close();
            factory(server, "validate").close();
            factory(server, "create-drop").close();
            assertThat(client.query("SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"))
                    .isEmpty();
        }
    }

    private static SessionFactory factory(Rubus server, String schemaAction) {
        return new Configuration()
                .addAnnotatedClasses(Library.Author.class, Library.Work.class, Library.Book.class)
                .setProperty("hibernate.connection.url", server.jdbcUrl())
                .setProperty("hibernate.hbm2ddl.auto", schemaAction)
                .setProperty("hibernate.hbm2ddl.halt_on_error", true)
                .setProperty("hibernate.jdbc.batch_size", 20)
                .buildSessionFactory();
    }

    private static void store(SessionFactory sessions) {
        sessions.inTransaction(session -> {
            Library.Author author = new Library.Author();
            author.name = "Ada";
            author.born = Instant.parse("1815-12-10T00:00:00Z");
            author.aliases = new String[] {"AAL", "Countess"};
            author.links = "{\"home\": \"London\"}";
            author.portrait = PORTRAIT;
            for (int i = 1; i <= 60; i++) {
                Library.Book book = new Library.Book();
                book.title = "Note " + i;
                book.price = BigDecimal.valueOf(i);
                book.reading = Duration.ofMinutes(i);
                book.genre = i % 2 == 0 ? Library.Genre.NOVEL : Library.Genre.POETRY;
                book.keywords.add("engine");
                book.pages = i;
                book.author = author;
                author.works.add(book);
            }
            session.persist(author);
        });
        assertThatThrownBy(() -> sessions.inTransaction(session ->
                        session.createMutationQuery("delete from Author").executeUpdate()))
                .isInstanceOfSatisfying(
                        ConstraintViolationException.class,
                        error -> assertThat(error.getConstraintName()).startsWith("fk"));
    }

    private static void query(SessionFactory sessions) {
        sessions.inTransaction(session -> {
            Library.Author author = session.createSelectionQuery(
                            "from Author where array_contains(aliases, 'AAL') and extract(year from born) = 1815 and name like :name",
                            Library.Author.class)
                    .setParameter("name", "A%")
                    .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                    .getSingleResult();
            assertThat(author.portrait).isEqualTo(PORTRAIT);
            assertThat(author.links).contains("London");
            assertThat(author.works).hasSize(60);
            assertThat(session.createSelectionQuery(
                                    "select rank() over (partition by genre order by price desc) from Book order by pages",
                                    Long.class)
                            .setFirstResult(1)
                            .setMaxResults(2)
                            .getResultList())
                    .containsExactly(30L, 29L);
            Library.Work dearest = session.createSelectionQuery(
                            "from Work where price >= all (select price from Work)", Library.Work.class)
                    .getSingleResult();
            assertThat(dearest.reading).isEqualTo(Duration.ofHours(1));
            dearest.title = "Last note";
            session.flush();
            assertThat(dearest.revision).isOne();
        });
    }

    private static void changeInBulk(SessionFactory sessions) {
        sessions.inTransaction(session -> {
            assertThat(session.createMutationQuery(
                                    "update Work w set w.price = w.price * 2 where w.author.name = 'Ada' and w.genre = :genre")
                            .setParameter("genre", Library.Genre.NOVEL)
                            .executeUpdate())
                    .isEqualTo(30);
            assertThat(session.createMutationQuery("delete from Book where pages > 10")
                            .executeUpdate())
                    .isEqualTo(50);
            assertThat(session.createSelectionQuery("select sum(price) from Work", BigDecimal.class)
                            .getSingleResult())
                    .isEqualByComparingTo("85");
        });
    }
}
