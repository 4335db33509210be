package rubus.catalog.type;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.SettingValues;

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
}
