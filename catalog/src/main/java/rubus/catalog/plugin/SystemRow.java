package rubus.catalog.plugin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// A row of a system relation, whose columns are set and read by name. A column that is never set is NULL if it may
/// be, and otherwise zero, false or empty.
public final class SystemRow {
    private final SystemRelation relation;
    private final @Nullable Object[] values;

    public SystemRow(SystemRelation relation) {
        this(relation, relation.columns().blankValues());
    }

    /// Takes the array for its own.
    public SystemRow(SystemRelation relation, @Nullable Object[] values) {
        this.relation = relation;
        this.values = values;
    }

    public SystemRow copy() {
        return new SystemRow(relation, values.clone());
    }

    public SystemRelation relation() {
        return relation;
    }

    /// The values in order, as [GeneratedRows] gives them. It is the row's own array.
    public @Nullable Object[] values() {
        return values;
    }

    /// Sets a column to any object that [JavaValues] knows.
    public SystemRow set(String column, @Nullable Object value) {
        values[relation.indexOf(column)] = value;
        return this;
    }

    public @Nullable Object get(String column) {
        return values[relation.indexOf(column)];
    }

    /// The columns in which another row of the relation has other values.
    public List<String> differences(SystemRow other) {
        List<String> columns = new ArrayList<>();
        for (int column = 0; column < values.length; column++) {
            if (!Objects.equals(other.values[column], values[column])) {
                columns.add(relation.columns().get(column).name());
            }
        }
        return columns;
    }

    public int getInt(String column) {
        return number(column).intValue();
    }

    public long getLong(String column) {
        return number(column).longValue();
    }

    public double getDouble(String column) {
        return number(column).doubleValue();
    }

    public boolean getBoolean(String column) {
        return get(column) instanceof Boolean truth ? truth : getInt(column) != 0;
    }

    public char getChar(String column) {
        return (char) getInt(column);
    }

    public String getString(String column) {
        return requireNonNull(get(column)).toString();
    }

    /// The elements of an array in a row that was read from storage; none for a NULL.
    public List<AnyValue> getArray(String column, DataType elementType) {
        if (!(get(column) instanceof Bytes bytes)) {
            return List.of();
        }
        Vector elements = elementType.newVector();
        int count = new ArrayValue(elementType, bytes).readElements(elements);
        return IntStream.range(0, count)
                .mapToObj(row -> new AnyValue(elementType, elements, row))
                .toList();
    }

    private Number number(String column) {
        return (Number) requireNonNull(get(column));
    }
}
