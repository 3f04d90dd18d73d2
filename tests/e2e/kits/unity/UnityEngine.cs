// Stand-ins for the few Unity types that the examples use, with Unity's names and signatures.

namespace UnityEngine
{
    public class MonoBehaviour { }

    public enum FilterMode { Point, Bilinear }

    public enum EventType { MouseDown, Repaint }

    public struct Vector2
    {
        public float x, y;
    }

    public struct Rect
    {
        public float x;

        public Rect(float x, float y, float width, float height) { this.x = x; }
    }

    public enum Color { cyan, red }

    public struct Color32
    {
        public byte r;

        public Color32(byte r, byte g, byte b, byte a) { this.r = r; }
    }

    public class Texture2D
    {
        public static readonly Texture2D whiteTexture = new Texture2D(4, 4);
        public readonly int width, height;
        public FilterMode filterMode;
        internal Color32[] Pixels;

        public Texture2D(int width, int height)
        {
            this.width = width;
            this.height = height;
        }

        public void SetPixels32(Color32[] colors) { Pixels = colors; }
        public void Apply() { }
    }

    public class Event
    {
        public static Event current = new Event();
        public EventType type = EventType.Repaint;
        public Vector2 mousePosition;
    }

    public static class GUI
    {
        public static Color color;
        internal static Texture2D Drawn;
        internal static float RightmostCyan;

        public static void DrawTexture(Rect position, Texture2D image)
        {
            Drawn = image;
            if (color == Color.cyan)
                RightmostCyan = System.Math.Max(RightmostCyan, position.x);
        }

        public static void Label(Rect position, string text) { }
    }

    public static class Application
    {
        public static bool runInBackground;
    }

    public static class Screen
    {
        public static int width => 400;
        public static int height => 180;
    }

    public static class Mathf
    {
        public static float Min(float a, float b) => System.Math.Min(a, b);
    }
}
