package rubus.catalog.function;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Makes the [Loop] for a declared method.
///
/// A loop shared by all functions would call each through a site that the compiler cannot inline. So each method gets
/// a hidden class of its own, in which the method and its arguments' converters are constant method handles.
final class LoopGenerator {
    private static final ClassDesc LOOP = LoopBody.describe(Loop.class);
    private static final MethodTypeDesc LOOP_METHOD = LoopBody.describe(
            void.class, Vector[].class, Selection.class, Vector.class, FunctionContext.class, CallSite.class);

    private LoopGenerator() {}

    static Loop generate(Method method, List<Input> inputs) {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            List<Method> callees = LoopBody.callees(method, inputs);
            List<MethodHandle> handles = new ArrayList<>();
            for (Method callee : callees) {
                MethodHandle handle = lookup.unreflect(callee).asFixedArity();
                handles.add(handle.asType(handle.type().erase()));
            }
            return lookup.defineHiddenClassWithClassData(classFile(method, inputs), List.copyOf(handles), true)
                    .lookupClass()
                    .asSubclass(Loop.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("could not make a loop for " + method, e);
        }
    }

    private static byte[] classFile(Method method, List<Input> inputs) {
        ClassDesc name = ClassDesc.of(Loop.class.getName() + "$" + method.getName());
        return ClassFile.of().build(name, type -> {
            type.withSuperclass(LOOP);
            type.withMethodBody(
                    ConstantDescs.INIT_NAME,
                    ConstantDescs.MTD_void,
                    0,
                    code -> code.aload(0)
                            .invokespecial(LOOP, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                            .return_());
            for (LoopBody.Form form : forms(method, inputs)) {
                type.withMethodBody(
                        form.methodName, LOOP_METHOD, 0, code -> new LoopBody(code, method, inputs, form).emit());
            }
        });
    }

    private static List<LoopBody.Form> forms(Method method, List<Input> inputs) {
        boolean primitive = method.getReturnType().isPrimitive() && method.getReturnType() != void.class;
        int arguments = 0;
        for (Input input : inputs) {
            primitive &=
                    input instanceof Input.Argument argument ? argument.isPrimitive() : !(input instanceof Input.Rest);
            arguments += input instanceof Input.Argument ? 1 : 0;
        }
        if (!primitive) {
            return List.of(LoopBody.Form.GENERAL);
        }
        return arguments == 2 ? List.of(LoopBody.Form.values()) : List.of(LoopBody.Form.GENERAL, LoopBody.Form.FLAT);
    }
}
