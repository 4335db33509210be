package rubus.catalog.type;

import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// A SQL data type.
///
/// A *typmod* is the number that stands for a type's modifiers, such as the 10 of `varchar(10)`, encoded as PostgreSQL
/// encodes it.
public abstract class DataType implements ValueType {
    public static final int NO_TYPMOD = -1;

    /// Types with lower OIDs come with the server.
    private static final int FIRST_USER_OID = 16384;

    /// It changes only when a user's type is [renamed][#rename].
    private volatile TypeName name;

    private final StoredForm storedForm;
    private final int length;
    private final int alignment;
    private final @Nullable ArrayType arrayType;

    protected DataType(TypeName name, StoredForm storedForm, int length, int alignment) {
        this.name = name;
        this.storedForm = storedForm;
        this.length = length;
        this.alignment = alignment;
        this.arrayType = name.arrayOid() == 0 ? null : new ArrayType(ArrayType.nameFor(name), this);
    }

    public final int oid() {
        return name.oid();
    }

    public final boolean isUserDefined() {
        return isUserDefined(oid());
    }

    public static boolean isUserDefined(int oid) {
        return Integer.compareUnsigned(oid, FIRST_USER_OID) >= 0;
    }

    /// Takes the name under which a user's type was last read. It is for messages: the catalog tells each session
    /// what the type is called in its own transaction.
    public final void rename(TypeName current) {
        if (!current.equals(name)) {
            name = current;
            if (arrayType != null) {
                arrayType.rename(ArrayType.nameFor(current));
            }
        }
    }

    /// If this is a domain, the type at the bottom of it, which is not a domain.
    public @Nullable SqlType domainBase() {
        return null;
    }

    /// The type itself, unless it is a domain.
    public final DataType baseType() {
        SqlType base = domainBase();
        return base == null ? this : base.type();
    }

    /// The built-in type that holds and orders values as this one does, for where there is no catalog.
    public DataType standIn() {
        return this;
    }

    /// Sets a row to a NULL that came as input, which a domain may refuse.
    public void acceptNull(Vector out, int row, TypeContext context) {
        out.setNull(row);
    }

    /// The name in `pg_type`, such as `int4` or `_text`.
    public final String name() {
        return name.name();
    }

    /// The name in messages, such as `integer` or `text[]`.
    public final String displayName() {
        return name.displayName();
    }

    /// The name with its modifiers, such as `character varying(10)`.
    public String displayName(int typmod) {
        return displayName();
    }

    public final TypeCategory category() {
        return name.category();
    }

    public final boolean isPreferred() {
        return name.preferred();
    }

    /// The type of arrays of this type; null for arrays themselves and for most pseudo-types.
    public final @Nullable DataType arrayType() {
        return arrayType;
    }

    /// The type of the elements, if this is an array, `int2vector` or `oidvector`.
    public @Nullable DataType elementType() {
        return null;
    }

    @Override
    public final StoredForm storedForm() {
        return storedForm;
    }

    @Override
    public final int length() {
        return length;
    }

    @Override
    public final int alignment() {
        return alignment;
    }

    /// How a column of the type is toasted by default, as in `pg_type.typstorage`: plain, main or extended.
    public char storage() {
        return length == VARIABLE_LENGTH ? 'x' : 'p';
    }

    /// The typmod for the arguments that follow the type's name.
    public int typmod(List<Integer> arguments) {
        throw new SqlException(SYNTAX_ERROR, "type modifier is not allowed for type \"" + name() + "\"");
    }

    /// Writes a value as it is once coerced to `typmod`: rounded, padded or refused. Only an `explicit` cast may cut a
    /// string short.
    public void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        out.copy(outRow, values, row);
    }

    /// Reads the text form, which must be valid UTF-8, and fits it to `typmod` as an assignment does.
    public abstract void parse(Bytes text, int typmod, Vector out, int row, TypeContext context);

    /// Reads rows `from` up to `to` of `texts` into the same rows of `out`, which may then refer to their bytes. A type
    /// overrides this only so that the compiler can see through the loop.
    public void parseRows(BytesVector texts, int from, int to, int typmod, Vector out, TypeContext context) {
        for (int row = from; row < to; row++) {
            parse(texts.get(row), typmod, out, row, context);
        }
    }

    /// Appends the text form.
    public abstract void print(Vector values, int row, BytesBuilder out, TypeContext context);

    /// Reads the binary form, which must take up all of `data`, and fits it to `typmod` as an assignment does.
    public abstract void receive(Bytes data, int typmod, Vector out, int row, TypeContext context);

    /// Appends the binary form, without a length.
    public abstract void send(Vector values, int row, BytesBuilder out, TypeContext context);

    /// Compares two values, in the order of their keys.
    public abstract int compare(Vector left, int leftRow, Vector right, int rightRow);

    /// Whether SQL may sort or index values of the type.
    public boolean isOrderable() {
        return true;
    }

    /// Whether SQL may group by values of the type, or take the distinct ones.
    public boolean hasEquality() {
        return true;
    }

    /// Whether the text form means the same in every session and at all times.
    public boolean hasImmutableText() {
        return switch (category()) {
            case BIT_STRING, BOOLEAN, NETWORK, NUMERIC, STRING, USER, UNKNOWN, INTERNAL -> true;
            case ARRAY, COMPOSITE, ENUM, DATETIME, PSEUDO, TIMESPAN -> false;
        };
    }

    /// The text form as a string, for messages and other places where speed does not matter.
    public final String format(Vector values, int row, TypeContext context) {
        BytesBuilder text = new BytesBuilder();
        print(values, row, text, context);
        return text.toString();
    }

    /// The error for a text form that makes no sense.
    protected final SqlException invalidSyntax(Bytes text) {
        return invalidSyntax(displayName(), text);
    }

    protected static SqlException invalidSyntax(String type, Bytes text) {
        return new SqlException(
                INVALID_TEXT_REPRESENTATION, "invalid input syntax for type " + type + ": \"" + text + "\"");
    }

    @Override
    public final String toString() {
        return displayName();
    }
}
