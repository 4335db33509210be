package rubus.catalog.type.string;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.STRING_DATA_RIGHT_TRUNCATION;

import java.util.List;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// `varchar`. Its typmod is 4 more than the most characters that a value may have.
public class VarcharType extends TextType {
    static final int TYPMOD_OFFSET = 4;

    private static final int LONGEST = 10 * 1024 * 1024;

    private final String keyword;

    public VarcharType(TypeName name) {
        this(name, "varchar");
    }

    VarcharType(TypeName name, String keyword) {
        super(name);
        this.keyword = keyword;
    }

    @Override
    public final int typmod(List<Integer> arguments) {
        if (arguments.size() != 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid type modifier");
        }
        int length = arguments.getFirst();
        if (length < 1 || length > LONGEST) {
            String rule = length < 1 ? " must be at least 1" : " cannot exceed " + LONGEST;
            throw new SqlException(INVALID_PARAMETER_VALUE, "length for type " + keyword + rule);
        }
        return length + TYPMOD_OFFSET;
    }

    @Override
    public String displayName(int typmod) {
        return typmod < TYPMOD_OFFSET ? displayName() : displayName() + "(" + (typmod - TYPMOD_OFFSET) + ")";
    }

    @Override
    protected final Bytes parse(Bytes text, int typmod, TypeContext context) {
        return typmod < TYPMOD_OFFSET ? text : fit(text, typmod, false);
    }

    @Override
    public final void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        Bytes value = ((BytesVector) values).get(row);
        ((BytesVector) out).set(outRow, typmod < TYPMOD_OFFSET ? value : fit(value, typmod, explicit));
    }

    /// Even an assignment may cut off blanks.
    Bytes fit(Bytes value, int typmod, boolean explicit) {
        if (value.length() <= typmod - TYPMOD_OFFSET) {
            return value;
        }
        Bytes kept = Utf8.prefix(value, typmod - TYPMOD_OFFSET);
        if (!explicit && BpcharType.withoutPadding(value).length() > kept.length()) {
            throw new SqlException(STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + displayName(typmod));
        }
        return kept;
    }
}
