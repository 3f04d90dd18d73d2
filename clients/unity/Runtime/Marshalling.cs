// Copying texts and lists to and from the library, with no allocation unless they change.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Muster
{
    internal static unsafe class Utf8
    {
        public static string Decode(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        public static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return length;
        }
    }

    /// <summary>A string that is decoded again only when the library's bytes change.</summary>
    internal unsafe struct CachedText
    {
        private byte[] bytes;
        private string value;

        public string Read(byte* text)
        {
            int length = Utf8.Length(text), same = 0;
            while (bytes?.Length == length && same < length && text[same] == bytes[same])
                same++;
            if (bytes?.Length != length || same < length)
                value = Encoding.UTF8.GetString(bytes = Lists.Copy(text, (uint)length));
            return value;
        }
    }

    /// <summary>Keeps texts in place as UTF-8 until it is disposed. It can be used again.</summary>
    internal sealed unsafe class PinnedTexts : IDisposable
    {
        private readonly Stack<GCHandle> pins = new Stack<GCHandle>();

        public byte* Add(string text)
        {
            if (text == null)
                return null;
            pins.Push(GCHandle.Alloc(Encoding.UTF8.GetBytes(text + "\0"), GCHandleType.Pinned));
            return (byte*)pins.Peek().AddrOfPinnedObject();
        }

        public void Dispose()
        {
            while (pins.Count > 0)
                pins.Pop().Free();
        }
    }

    internal static unsafe class Lists
    {
        public static int? UnlessNegative(int value) => value < 0 ? (int?)null : value;

        public static byte[] Copy(byte* data, uint length)
        {
            var copy = length == 0 ? Array.Empty<byte>() : new byte[length];
            for (int i = 0; i < length; i++)
                copy[i] = data[i];
            return copy;
        }

        /// <summary>The items have the layout of T. They refill a list that is ours.</summary>
        public static List<T> Fill<T>(IReadOnlyList<T> old, void* items, uint count)
        {
            var list = (List<T>)old;
            list.Clear();
            var span = new ReadOnlySpan<T>(items, (int)count);
            for (int i = 0; i < span.Length; i++)
                list.Add(span[i]);
            return list;
        }

        public static void Resize<T>(List<T> list, uint count) where T : new()
        {
            while (list.Count < count)
                list.Add(new T());
            list.RemoveRange((int)count, list.Count - (int)count);
        }
    }
}
