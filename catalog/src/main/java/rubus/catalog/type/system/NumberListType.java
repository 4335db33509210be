package rubus.catalog.type.system;

import java.util.regex.Pattern;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayType;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// `int2vector` and `oidvector`: arrays numbered from 0, written with blanks between the elements.
public final class NumberListType extends ArrayType {
    private static final Pattern WORD = Pattern.compile("\\S+");

    public NumberListType(TypeName name, DataType element) {
        super(name, element);
    }

    @Override
    protected int firstSubscript() {
        return 0;
    }

    @Override
    public char storage() {
        return 'p';
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        SqlType element = SqlType.of(elementType());
        return valueOf(WORD.matcher(text.toString())
                        .results()
                        .map(word -> AnyValue.parse(element, word.group(), context))
                        .toList())
                .bytes();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        Vector elements = elementType().newVector();
        int size = new ArrayValue(elementType(), value).readElements(elements);
        for (int i = 0; i < size; i++) {
            if (i > 0) {
                out.appendByte(' ');
            }
            elementType().print(elements, i, out, context);
        }
    }
}
