package rubus.executor.routine.frame;

import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.Vector;

/// Something that can be assigned to.
public interface Place {
    SqlType type();

    /// The value, in row 0. It is valid until the next assignment.
    Vector value();

    /// Stores a copy of a value of any type, converted as PL/pgSQL's assignment does.
    void assign(SqlType type, Vector values, int row);

    /// Assigns NULL, which a domain or NOT NULL may refuse.
    default void assignNull() {
        Vector value = Types.TEXT.newVector();
        value.setNull(0);
        assign(SqlType.of(Types.TEXT), value, 0);
    }

    default void assign(AnyValue value) {
        assign(SqlType.of(value.type()), value.vector(), value.row());
    }
}
