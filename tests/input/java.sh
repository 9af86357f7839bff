# Java's exceptions, as its own library throws them.
# says: calls nextDouble(), which needs a point, not a comma
cat >Main.java <<'END'
import java.util.*;
public class Main {
  public static void main(String[] words) {
    Scanner in = new Scanner(System.in).useLocale(Locale.US);
    String name = in.nextLine();
    int age = Integer.parseInt(in.nextLine());
    double mass = in.nextDouble();
    int count = in.nextInt();
  }
}
END
javac Main.java
for typed in 'Oak\n20\n61,5 3\n' 'Oak\n20 years\n61.5 3\n' 'Oak\n20\n61.5 three\n' 'Oak\n20\n61.5\n'; do
  printf "$typed" >typed.txt
  "$DARN" input --stdin typed.txt --jobs 1 --timeout 200 -- java Main | grep -v '^$\|^This\|^Write'
done
darn input --stdin typed.txt --timeout 200 -- java Missing
