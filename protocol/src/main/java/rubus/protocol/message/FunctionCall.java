package rubus.protocol.message;

import org.jspecify.annotations.Nullable;

/// A request to call a function by its OID. The arguments and their formats are as in a [Bind].
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record FunctionCall(
        int function, boolean[] binaryArguments, byte[] @Nullable [] arguments, boolean binaryResult) {
    public static FunctionCall read(MessageReader message) {
        int function = message.readInt();
        boolean[] binaryArguments = Bind.readFormats(message);
        byte[][] arguments = Bind.readValues(message, binaryArguments);
        boolean binaryResult = Bind.readFormat(message);
        message.finish();
        return new FunctionCall(function, binaryArguments, arguments, binaryResult);
    }
}
