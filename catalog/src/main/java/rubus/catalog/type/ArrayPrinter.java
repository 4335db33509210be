package rubus.catalog.type;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Writes the text form of one array.
final class ArrayPrinter {
    private final DataType elementType;
    private final ArrayShape shape;
    private final Vector elements;
    private final BytesBuilder out;
    private final TypeContext context;
    private final BytesBuilder element = new BytesBuilder();
    private int position;

    ArrayPrinter(ArrayValue array, BytesBuilder out, TypeContext context) {
        this.elementType = array.elementType();
        this.shape = array.shape();
        this.elements = array.elements();
        this.out = out;
        this.context = context;
    }

    void print() {
        if (shape.rank() == 0) {
            out.append("{}");
            return;
        }
        if (shape.dimensions().stream().anyMatch(dimension -> dimension.lowerBound() != 1)) {
            out.append(shape + "=");
        }
        printDimension(0);
    }

    private void printDimension(int depth) {
        for (int i = 0; i < shape.dimension(depth).length(); i++) {
            out.appendByte(i == 0 ? '{' : ',');
            if (depth + 1 < shape.rank()) {
                printDimension(depth + 1);
            } else {
                printElement(position++);
            }
        }
        out.appendByte('}');
    }

    private void printElement(int row) {
        if (elements.isNull(row)) {
            out.append("NULL");
            return;
        }
        element.clear();
        elementType.print(elements, row, element, context);
        Bytes text = element.view();
        if (Ascii.isWord(text, "null") || Quoting.isNeeded(text, '{', '}')) {
            Quoting.append(text, false, out);
        } else {
            out.append(text);
        }
    }
}
