package dev.tenon.proto.internal.plugin;

import dev.tenon.proto.internal.net.JdkNetwork;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a packaged provider, whose main class is the first argument. An HTTP client in a static
 * field of that class is made before it serves, and must already find the machine's network.
 */
public final class ProviderMain {
  private ProviderMain() {}

  public static void main(String[] words) throws Throwable {
    JdkNetwork.adopt();
    Class<?> type = Class.forName(words[0]);
    Method main = mainOf(type);
    main.setAccessible(true);
    try {
      Object receiver = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type);
      if (main.getParameterCount() == 0) {
        main.invoke(receiver);
      } else {
        main.invoke(receiver, (Object) Arrays.copyOfRange(words, 1, words.length));
      }
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** As Java 25 chooses: it need not be public or static, nor take the arguments. */
  private static Method mainOf(Class<?> type) throws NoSuchMethodException {
    for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Method method : owner.getDeclaredMethods()) {
          if (method.getName().equals("main")
              && Arrays.equals(method.getParameterTypes(), parameters)) {
            return method;
          }
        }
      }
    }
    throw new NoSuchMethodException(type.getName() + " has no method main");
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }
}
