package dev.tenon.processor.internal;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What the compiler calls. It sees every class, since a schema's record needs no annotation. */
@SupportedAnnotationTypes("*")
public final class RecordProcessor extends AbstractProcessor {
  private final Set<String> declared = new HashSet<>();
  private final List<String> waiting = new ArrayList<>();
  private @Nullable ProviderChecks checks;

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    try {
      JavacTask task = JavacTask.instance(environment);
      checks = new ProviderChecks(environment);
      task.addTaskListener(checks);
    } catch (IllegalArgumentException notJavac) {
      note("Only javac can check a provider as it compiles. Provider.build() will check it.");
    }
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    collect(round.getRootElements());
    // A record waits for the round in which other processors have written its components' types.
    waiting.removeIf(name -> writeBuilder(processingEnv.getElementUtils().getTypeElement(name)));
    return false;
  }

  private void collect(Collection<? extends Element> elements) {
    for (TypeElement type : ElementFilter.typesIn(elements)) {
      declared.add(type.getQualifiedName().toString());
      if (checks != null) {
        checks.rememberPlacesIn(type);
      }
      if (!type.getRecordComponents().isEmpty()) {
        waiting.add(type.getQualifiedName().toString());
      }
      collect(type.getEnclosedElements());
    }
  }

  /** Says whether the record is done with. */
  private boolean writeBuilder(TypeElement record) {
    try {
      if (BuilderSource.suits(record)) {
        write(new BuilderSource(record, new Skeletons(processingEnv)), record);
      }
    } catch (UnresolvedType notYet) {
      return false;
    } catch (LinkageError | TypeNotPresentException unreadable) {
      note(record.getQualifiedName() + " gets no builder: " + unreadable);
    } catch (IOException failure) {
      String text = "The builder cannot be written: " + failure.getMessage();
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, text, record);
    }
    return true;
  }

  private void write(BuilderSource source, TypeElement record) throws IOException {
    String name = source.name().canonicalName();
    TypeElement namesake = processingEnv.getElementUtils().getTypeElement(name);
    boolean isOurs = namesake != null && BuilderSource.wrote(namesake);
    if (!declared.contains(name) && (namesake == null || isOurs)) {
      source.file().writeTo(processingEnv.getFiler());
      declared.add(name);
    } else if (!isOurs) {
      note(record.getQualifiedName() + " gets no builder, as the name " + name + " is taken.");
    }
  }

  private void note(String text) {
    processingEnv.getMessager().printMessage(Diagnostic.Kind.NOTE, text);
  }
}
