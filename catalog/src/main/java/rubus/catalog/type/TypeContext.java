package rubus.catalog.type;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.SettingValues;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// What the text and binary forms of values depend on. OIDs are unsigned.
public interface TypeContext {
    /// The session's settings: the time zone, the date and interval styles, `extra_float_digits` and `bytea_output`.
    SettingValues settings();

    /// What `'now'` and `now()` mean.
    Instant transactionStart();

    @Nullable
    DataType type(int oid);

    /// The OID of the object that `name` stands for in SQL text; fails if there is none.
    int objectOid(ObjectKind kind, String name);

    /// The object's name, quoted and qualified as far as the search path makes necessary; null if there is none.
    @Nullable
    String objectName(ObjectKind kind, int oid);

    /// The labels, fields or rules of a user's type. A context without a catalog knows none.
    default TypeBody body(int oid) {
        throw new SqlException(UNDEFINED_OBJECT, "type with OID " + Integer.toUnsignedString(oid) + " does not exist");
    }

    /// Fails unless the selected values, NULL or not, meet the constraints of a domain.
    default void checkDomain(DataType domain, Vector values, Selection rows) {
        throw SqlException.notSupported("a value of domain " + domain + " in this place");
    }

    /// False if what is printed is to be kept in the catalog, and so must outlast any renaming.
    default boolean namesObjects() {
        return true;
    }
}
