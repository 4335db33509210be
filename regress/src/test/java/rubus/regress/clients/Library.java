package rubus.regress.clients;

import jakarta.persistence.Basic;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;

/// The entities of [HibernateTest].
final class Library {
    private Library() {}

    enum Genre {
        NOVEL,
        POETRY
    }

    @Entity(name = "Author")
    static class Author {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @Basic(optional = false)
        String name;

        UUID token = UUID.randomUUID();
        Instant born;
        String[] aliases;

        @Column(columnDefinition = "jsonb")
        @ColumnTransformer(write = "?::jsonb")
        String links;

        @Lob
        byte[] portrait;

        @OneToMany(mappedBy = "author", cascade = CascadeType.ALL)
        List<Work> works = new ArrayList<>();
    }

    @Entity(name = "Work")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Work {
        @Id
        @GeneratedValue
        Long id;

        @Version
        int revision;

        String title;
        BigDecimal price;
        Duration reading;

        @Enumerated(EnumType.STRING)
        Genre genre;

        @ManyToOne
        Author author;

        @ElementCollection
        Set<String> keywords = new HashSet<>();
    }

    @Entity(name = "Book")
    static class Book extends Work {
        int pages;
    }
}
