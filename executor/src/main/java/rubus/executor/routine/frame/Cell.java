package rubus.executor.routine.frame;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.ArrayEditor;
import rubus.catalog.type.SqlType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A variable that is not a record, or one field of a record.
public final class Cell implements Holder {
    private static final int KEPT_BYTES = 64 << 10;

    private final String name;
    private final SqlType type;
    private final boolean notNull;
    private final FunctionContext context;
    private final Vector value;

    /// What a value of bytes points into, so that an array or a string can grow where it lies.
    private byte[] buffer = new byte[0];

    private @Nullable Conversion conversion;
    private @Nullable ArrayEditor editor;

    public Cell(String name, SqlType type, boolean notNull, FunctionContext context) {
        this.name = name;
        this.type = type;
        this.notNull = notNull;
        this.context = context;
        this.value = type.type().newVector();
        value.setNull(0);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public SqlType type() {
        return type;
    }

    @Override
    public Vector value() {
        return value;
    }

    @Override
    public void clear() {
        value.setNull(0);
    }

    @Override
    public void assign(SqlType sourceType, Vector values, int row) {
        if (takesUnchanged(sourceType)) {
            set(values, row);
            return;
        }
        if (conversion == null || !conversion.takes(sourceType.type())) {
            conversion = new Conversion(sourceType.type(), type, context);
        }
        set(conversion.apply(values, row), 0);
    }

    boolean takesUnchanged(SqlType source) {
        return source.type() == type.type() && (!type.hasTypmod() || source.typmod() == type.typmod());
    }

    /// Sets a variable whose type is held as a long.
    public void set(long number) {
        if (value.mayHaveNulls()) {
            value.reset(1);
        }
        ((LongVector) value).set(0, number);
    }

    /// Stores a copy of a value of the variable's own type, which may be part of its present one.
    public void set(Vector values, int row) {
        if (values.isNull(row)) {
            if (notNull) {
                throw nullRefused(name);
            }
            clear();
        } else if (values instanceof LongVector longs) {
            set(longs.get(row));
        } else if (values instanceof BytesVector strings) {
            set(strings.get(row));
        } else {
            Decimal number = ((DecimalVector) values).get(row);
            value.reset(1);
            ((DecimalVector) value).set(0, number);
        }
    }

    /// Sets the first row of `out` to an element of the array, or to NULL.
    void readElement(int[] subscripts, Vector out) {
        if (value.isNull(0)) {
            out.setNull(0);
        } else {
            editor().read(((BytesVector) value).get(0), subscripts, out);
        }
    }

    /// Replaces or appends one element of an array without copying the others. Returns false, with nothing changed, if
    /// that cannot be done.
    boolean setElement(int[] subscripts, Vector element) {
        return !value.isNull(0) && adopt(editor().set(((BytesVector) value).get(0), subscripts, element));
    }

    /// Like [#setElement], for the element after the last.
    boolean append(Vector element) {
        return !value.isNull(0) && adopt(editor().append(((BytesVector) value).get(0), element));
    }

    /// Adds to the end of a string that is not NULL, as `||` does.
    void concatenate(BytesVector suffix) {
        if (suffix.isNull(0)) {
            set(suffix, 0);
            return;
        }
        BytesBuilder longer = new BytesBuilder(buffer);
        longer.truncate(((BytesVector) value).length(0));
        longer.append(suffix.get(0));
        adopt(longer.view());
    }

    static SqlException nullRefused(String name) {
        return new SqlException(
                NULL_VALUE_NOT_ALLOWED, "null value cannot be assigned to variable \"" + name + "\" declared NOT NULL");
    }

    private ArrayEditor editor() {
        if (editor == null) {
            editor = new ArrayEditor(requireNonNull(type.type().elementType()));
        }
        return editor;
    }

    private boolean adopt(@Nullable Bytes changed) {
        if (changed != null) {
            buffer = changed.array();
            ((BytesVector) value).refer(0, changed);
        }
        return changed != null;
    }

    private void set(Bytes bytes) {
        if (editor != null) {
            editor.forget();
        }
        if (bytes.length() > buffer.length || buffer.length > Math.max(KEPT_BYTES, 4L * bytes.length())) {
            buffer = new byte[bytes.length()];
        }
        System.arraycopy(bytes.array(), bytes.offset(), buffer, 0, bytes.length());
        value.reset(1);
        ((BytesVector) value).refer(0, new Bytes(buffer, 0, bytes.length()));
    }
}
