package dev.tenon.value;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in {@link TextOrder}, held in two arrays. Objects are most of a large plan's
 * memory, and this takes a fifth of what a tree would.
 */
@SuppressWarnings("JdkObsolete") // The API promises no more than a SortedMap.
final class SortedEntries<V> extends AbstractMap<String, V> implements SortedMap<String, V> {
  private final String[] keys;
  private final List<V> values;

  private SortedEntries(String[] keys, List<V> values) {
    this.keys = keys;
    this.values = values;
  }

  static <V> SortedEntries<V> copyOf(Map<String, V> given) {
    if (given instanceof SortedEntries<V> immutable) {
      return immutable;
    }
    String[] keys = given.keySet().toArray(new String[0]);
    Arrays.sort(keys, TextOrder.BY_CODE_POINT);
    List<V> values = new ArrayList<>(keys.length);
    for (String key : keys) {
      values.add(given.get(key));
    }
    return new SortedEntries<>(keys, List.copyOf(values));
  }

  /** The same keys, which are shared, with other values. */
  <R> SortedEntries<R> map(java.util.function.Function<V, R> change) {
    List<R> changed = new ArrayList<>(keys.length);
    values.forEach(value -> changed.add(change.apply(value)));
    return new SortedEntries<>(keys, List.copyOf(changed));
  }

  @Override
  public int size() {
    return keys.length;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    int index = key instanceof String name ? search(name) : -1;
    return index < 0 ? null : values.get(index);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public Collection<V> values() {
    return values;
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super V> action) {
    for (int i = 0; i < keys.length; i++) {
      action.accept(keys[i], values.get(i));
    }
  }

  @Override
  public Set<Map.Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return keys.length;
      }

      @Override
      public Iterator<Map.Entry<String, V>> iterator() {
        return new Iterator<>() {
          private int next;

          @Override
          public boolean hasNext() {
            return next < keys.length;
          }

          @Override
          public Map.Entry<String, V> next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return Map.entry(keys[next], values.get(next++));
          }
        };
      }

      @Override
      public Spliterator<Map.Entry<String, V>> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
      }
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortedEntries<?> that
        ? Arrays.equals(keys, that.keys) && values.equals(that.values)
        : super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }

  @Override
  public Comparator<String> comparator() {
    return TextOrder.BY_CODE_POINT;
  }

  @Override
  public SortedMap<String, V> subMap(String from, String to) {
    return slice(countBefore(from), countBefore(to));
  }

  @Override
  public SortedMap<String, V> headMap(String to) {
    return slice(0, countBefore(to));
  }

  @Override
  public SortedMap<String, V> tailMap(String from) {
    return slice(countBefore(from), keys.length);
  }

  @Override
  public String firstKey() {
    return keyAt(0);
  }

  @Override
  public String lastKey() {
    return keyAt(keys.length - 1);
  }

  private String keyAt(int index) {
    if (keys.length == 0) {
      throw new NoSuchElementException();
    }
    return keys[index];
  }

  private SortedMap<String, V> slice(int from, int to) {
    return new SortedEntries<>(Arrays.copyOfRange(keys, from, to), values.subList(from, to));
  }

  private int countBefore(String key) {
    int index = search(key);
    return index < 0 ? -index - 1 : index;
  }

  private int search(String key) {
    return Arrays.binarySearch(keys, key, TextOrder.BY_CODE_POINT);
  }
}
