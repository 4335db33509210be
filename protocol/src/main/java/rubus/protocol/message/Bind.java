package rubus.protocol.message;

import org.jspecify.annotations.Nullable;

/// A request to make a portal from a prepared statement and values for its parameters.
///
/// Each of the two lists of formats is empty if all values are text, has one entry that holds for all values, or has an
/// entry for each.
///
/// @param values the parameters, with null for NULL
public record Bind(
        String portal,
        String statement,
        boolean[] binaryParameters,
        byte[] @Nullable [] values,
        boolean[] binaryResults) {
    private static final int NULL_LENGTH = -1;

    public static Bind read(MessageReader message) {
        String portal = message.readString();
        String statement = message.readString();
        boolean[] binaryParameters = readFormats(message);
        byte[][] values = readValues(message, binaryParameters);
        boolean[] binaryResults = readFormats(message);
        message.finish();
        return new Bind(portal, statement, binaryParameters, values, binaryResults);
    }

    static byte[][] readValues(MessageReader message, boolean[] binaryParameters) {
        byte[][] values = new byte[message.readUnsignedShort()][];
        if (binaryParameters.length > 1 && binaryParameters.length != values.length) {
            throw ProtocolException.violation("bind message has %d parameter formats but %d parameters"
                    .formatted(binaryParameters.length, values.length));
        }
        for (int i = 0; i < values.length; i++) {
            int length = message.readInt();
            if (length != NULL_LENGTH) {
                values[i] = message.readBytes(length);
            }
        }
        return values;
    }

    static boolean[] readFormats(MessageReader message) {
        boolean[] binary = new boolean[message.readUnsignedShort()];
        for (int i = 0; i < binary.length; i++) {
            binary[i] = readFormat(message);
        }
        return binary;
    }

    /// Reads a format code, and says whether it stands for binary.
    static boolean readFormat(MessageReader message) {
        int code = message.readUnsignedShort();
        if (code > 1) {
            throw new ProtocolException(
                    ProtocolException.INVALID_PARAMETER_VALUE, "unsupported format code: " + (short) code);
        }
        return code == 1;
    }
}
