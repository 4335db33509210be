package rubus.catalog.function;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.JavaValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Emits one of a [Loop]'s methods. In Java it would read:
///
/// ```
/// for (int i = 0; i < rows.size(); i++) {
///     int row = rows.row(i);
///     if (a.isNull(row) || b.isNull(row)) out.setNull(row);
///     else write(method(read(a, row), read(b, row)), out, row);
/// }
/// ```
///
/// The tight forms drop the selection and the NULL checks, and read and write arrays.
final class LoopBody {
    enum Form {
        GENERAL("general", -1),
        FLAT("flat", -1),
        CONSTANT_FIRST("constantFirst", 0),
        CONSTANT_SECOND("constantSecond", 1);

        final String methodName;
        private final int constantArgument;

        Form(String methodName, int constantArgument) {
            this.methodName = methodName;
            this.constantArgument = constantArgument;
        }
    }

    /// The local variables that serve one argument.
    ///
    /// @param kept in the general form, the value as last converted; in the others, the array or the constant
    private record Locals(int vector, int type, int kept) {}

    private static final int ARGUMENTS = 1;
    private static final int ROWS = 2;
    private static final int OUT = 3;
    private static final int CONTEXT = 4;
    private static final int SITE = 5;

    private final CodeBuilder code;
    private final Method method;
    private final List<Input> inputs;
    private final Form form;
    private final List<Locals> locals = new ArrayList<>();
    private final int row;
    /// What the result goes to: an array of slots, a builder, or the type to write an object as.
    private final int sink;
    private final int intMask;

    LoopBody(CodeBuilder code, Method method, List<Input> inputs, Form form) {
        this.code = code;
        this.method = method;
        this.inputs = inputs;
        this.form = form;
        this.row = code.allocateLocal(TypeKind.INT);
        this.sink = code.allocateLocal(TypeKind.REFERENCE);
        this.intMask = code.allocateLocal(TypeKind.LONG);
    }

    /// The methods whose handles are the class's data, in order.
    static List<Method> callees(Method method, List<Input> inputs) {
        List<Method> callees = new ArrayList<>(List.of(method));
        for (Input input : inputs) {
            if (input instanceof Input.Argument argument && argument.converter() != null) {
                callees.add(argument.converter());
            }
        }
        return callees;
    }

    static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    static MethodTypeDesc describe(Class<?> result, Class<?>... parameters) {
        return describe(MethodType.methodType(result, parameters));
    }

    private static MethodTypeDesc describe(MethodType type) {
        return MethodTypeDesc.ofDescriptor(type.toMethodDescriptorString());
    }

    void emit() {
        for (Input input : inputs) {
            if (input instanceof Input.Argument argument) {
                locals.add(prepare(argument));
            }
        }
        prepareSink();
        int count = code.allocateLocal(TypeKind.INT);
        int index = form == Form.GENERAL ? code.allocateLocal(TypeKind.INT) : row;
        Label next = code.newLabel();
        Label end = code.newLabel();
        code.aload(ROWS);
        callVirtual(Selection.class, "size", int.class);
        code.istore(count).iconst_0().istore(index);
        Label top = code.newBoundLabel();
        code.iload(index).iload(count).if_icmpge(end);
        if (form == Form.GENERAL) {
            code.aload(ROWS).iload(index);
            callVirtual(Selection.class, "row", int.class, int.class);
            code.istore(row);
            skipIfNull(next);
        }
        computeRow();
        code.labelBinding(next).iinc(index, 1).goto_(top).labelBinding(end).return_();
    }

    private Locals prepare(Input.Argument argument) {
        boolean constant = argument.index() == form.constantArgument;
        Locals local = new Locals(
                code.allocateLocal(TypeKind.REFERENCE),
                code.allocateLocal(TypeKind.REFERENCE),
                code.allocateLocal(constant ? TypeKind.LONG : TypeKind.REFERENCE));
        code.aload(ARGUMENTS).loadConstant(argument.index()).aaload().astore(local.vector);
        if (form == Form.GENERAL) {
            code.aload(SITE).loadConstant(argument.index());
            callVirtual(CallSite.class, "argumentType", DataType.class, int.class);
            code.astore(local.type).aconst_null().astore(local.kept);
            return local;
        }
        code.aload(local.vector);
        callStatic(Loop.class, "slots", long[].class, Vector.class);
        if (constant) {
            code.iconst_0().laload().lstore(local.kept);
        } else {
            code.astore(local.kept);
        }
        return local;
    }

    private void prepareSink() {
        if (buildsResult()) {
            code.new_(describe(BytesBuilder.class)).dup();
            code.invokespecial(describe(BytesBuilder.class), ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
        } else if (method.getReturnType().isPrimitive()) {
            code.aload(SITE);
            callStatic(Loop.class, "intMask", long.class, CallSite.class);
            code.lstore(intMask).aload(OUT);
            callStatic(Loop.class, "slots", long[].class, Vector.class);
        } else {
            code.aload(SITE);
            callVirtual(CallSite.class, "resultType", DataType.class);
        }
        code.astore(sink);
    }

    private void skipIfNull(Label next) {
        for (Input input : inputs) {
            if (input instanceof Input.Argument argument && !argument.nullable()) {
                testNull(argument);
                code.ifThen(then -> then.aload(OUT)
                        .iload(row)
                        .invokevirtual(describe(Vector.class), "setNull", describe(void.class, int.class))
                        .goto_(next));
            }
        }
    }

    private void computeRow() {
        Class<?> result = method.getReturnType();
        if (buildsResult()) {
            callMethod();
            code.aload(sink).aload(OUT).iload(row);
            callStatic(Loop.class, "writeBuilt", void.class, BytesBuilder.class, Vector.class, int.class);
        } else if (result.isPrimitive()) {
            code.aload(sink).iload(row);
            callMethod();
            convertToSlot(result);
            code.lastore();
        } else {
            callMethod();
            code.aload(sink).aload(OUT).iload(row);
            String writer = result == Bytes.class ? "writeBytes" : result == Decimal.class ? "writeDecimal" : "write";
            Class<?> owner = writer.equals("write") ? JavaValues.class : Loop.class;
            callStatic(owner, writer, void.class, Object.class, DataType.class, Vector.class, int.class);
        }
    }

    private void convertToSlot(Class<?> result) {
        if (result == void.class) {
            code.lconst_0();
        } else if (result == double.class || result == float.class) {
            code.conversion(TypeKind.from(result), TypeKind.DOUBLE);
            callStatic(Double.class, "doubleToRawLongBits", long.class, double.class);
        } else if (result == int.class) {
            code.i2l().lload(intMask).land();
        } else if (result != long.class) {
            code.i2l();
        }
    }

    private void callMethod() {
        loadHandle(method);
        for (Input input : inputs) {
            switch (input) {
                case Input.Argument argument when form == Form.GENERAL -> loadFromVector(argument);
                case Input.Argument argument -> loadFromSlots(argument);
                case Input.Rest(int first) -> {
                    code.aload(ARGUMENTS).loadConstant(first).iload(row).aload(SITE);
                    callStatic(
                            Loop.class,
                            "readRest",
                            AnyValue[].class,
                            Vector[].class,
                            int.class,
                            int.class,
                            CallSite.class);
                }
                case Input.Context _ -> code.aload(CONTEXT);
                case Input.Site _ -> code.aload(SITE);
                case Input.Output _ -> code.aload(sink);
            }
        }
        invokeHandle(method);
    }

    private void loadFromSlots(Input.Argument argument) {
        int kept = locals.get(argument.index()).kept;
        if (argument.index() == form.constantArgument) {
            code.lload(kept);
        } else {
            code.aload(kept).iload(row).laload();
        }
        if (argument.carrier() == Carrier.BOOLEAN) {
            callStatic(Loop.class, "toBoolean", boolean.class, long.class);
        } else if (argument.carrier() == Carrier.DOUBLE) {
            callStatic(Double.class, "longBitsToDouble", double.class, long.class);
        } else if (argument.carrier() == Carrier.INT) {
            code.l2i();
        }
    }

    private void loadFromVector(Input.Argument argument) {
        Label done = code.newLabel();
        if (argument.passesNull()) {
            Label present = code.newLabel();
            testNull(argument);
            code.ifeq(present).aconst_null().goto_(done).labelBinding(present);
        }
        if (argument.converter() != null || argument.carrier() == Carrier.STRING) {
            readOnceIfConstant(argument);
        } else {
            read(argument);
        }
        code.labelBinding(done);
    }

    /// The conversion waits for the first row that needs it, since it may fail.
    private void readOnceIfConstant(Input.Argument argument) {
        Locals local = locals.get(argument.index());
        Label convert = code.newLabel();
        Label ready = code.newLabel();
        code.aload(local.kept).ifnull(convert).aload(local.vector);
        callVirtual(Vector.class, "isConstant", boolean.class);
        code.ifne(ready).labelBinding(convert);
        read(argument);
        code.astore(local.kept).labelBinding(ready).aload(local.kept);
    }

    private void read(Input.Argument argument) {
        Locals local = locals.get(argument.index());
        Carrier carrier = argument.carrier();
        Method converter = argument.converter();
        if (converter != null) {
            loadHandle(converter);
        }
        code.aload(local.vector).iload(row).aload(local.type);
        callStatic(Loop.class, carrier.reader, carrier.javaType, Vector.class, int.class, DataType.class);
        if (converter != null) {
            invokeHandle(converter);
        } else if (argument.boxed()) {
            callStatic(carrier.boxedType, "valueOf", carrier.boxedType, carrier.javaType);
        }
    }

    private void testNull(Input.Argument argument) {
        code.aload(locals.get(argument.index()).vector).iload(row);
        callVirtual(Vector.class, "isNull", boolean.class, int.class);
    }

    private boolean buildsResult() {
        return inputs.stream().anyMatch(Input.Output.class::isInstance);
    }

    private void loadHandle(Method callee) {
        code.ldc(DynamicConstantDesc.ofNamed(
                ConstantDescs.BSM_CLASS_DATA_AT,
                ConstantDescs.DEFAULT_NAME,
                ConstantDescs.CD_MethodHandle,
                callees(method, inputs).indexOf(callee)));
    }

    private void invokeHandle(Method callee) {
        MethodType type = MethodType.methodType(callee.getReturnType(), callee.getParameterTypes());
        code.invokevirtual(ConstantDescs.CD_MethodHandle, "invokeExact", describe(type.erase()));
    }

    private void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        code.invokestatic(describe(owner), name, describe(result, parameters));
    }

    private void callVirtual(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        code.invokevirtual(describe(owner), name, describe(result, parameters));
    }
}
