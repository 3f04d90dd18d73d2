using System.Collections.Generic;
using Muster;
using UnityEngine;

/// <summary>
/// Put this on any GameObject. It shows the whole match, and a click sends all of your units there.
/// It paints one texture, so it needs no assets and suits any render pipeline.
/// </summary>
public class Skirmish : MonoBehaviour
{
    private static readonly Color32 Floor = new Color32(44, 56, 44, 255);
    private static readonly Color32 Wall = new Color32(108, 108, 115, 255);
    private static readonly Color32 Mine = new Color32(90, 165, 255, 255);
    private static readonly Color32 Others = new Color32(255, 100, 75, 255);

    public string address = "127.0.0.1:7777";

    private readonly List<uint> mine = new List<uint>();
    private Client client;
    private Texture2D picture;
    private Color32[] pixels;
    private string notice = "Click to attack there";

    private void OnEnable()
    {
        Application.runInBackground = true; // the server drops a client that stops updating
        client = Client.Connect(new Options { Address = address, Name = "Unity" });
    }

    private void OnDisable() => client?.Dispose();

    private void Update()
    {
        client.Update();
        while (client.NextEvent(out MatchEvent next))
            if (next.Kind == EventKind.Refused)
                notice = next.Text;
        if (client.Match != null)
            Paint(client.Match.Width, client.Match.Height);
    }

    private void Paint(int width, int height)
    {
        if (picture == null)
        {
            picture = new Texture2D(width, height) { filterMode = FilterMode.Point };
            pixels = new Color32[width * height];
        }
        // Muster's y grows downward, and a texture's upward.
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                pixels[(height - 1 - y) * width + x] =
                    client.CellAt(x, y) == CellKind.Floor ? Floor : Wall;
        mine.Clear();
        foreach (Unit unit in client.Units)
        {
            if (unit.IsDead || unit.X >= width || unit.Y >= height)
                continue;
            pixels[(height - 1 - (int)unit.Y) * width + (int)unit.X] = unit.IsMine ? Mine : Others;
            if (unit.IsMine)
                mine.Add(unit.Id);
        }
        picture.SetPixels32(pixels);
        picture.Apply();
    }

    private void OnGUI()
    {
        if (picture != null)
        {
            float scale = Mathf.Min((float)Screen.width / picture.width,
                (float)Screen.height / picture.height);
            GUI.DrawTexture(new Rect(0, 0, picture.width * scale, picture.height * scale), picture);
            Vector2 mouse = Event.current.mousePosition;
            if (Event.current.type == EventType.MouseDown)
                client.AttackMove(mine, mouse.x / scale, mouse.y / scale);
        }
        bool joined = client.Status.State == State.Joined;
        GUI.Label(new Rect(8, 8, 600, 24), joined ? notice : client.Status.ReasonText);
    }
}
